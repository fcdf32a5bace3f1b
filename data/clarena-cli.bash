# shellcheck shell=bash
# Completion for clarena-cli, which is itself asked for its options and ids. The patterns let through
# nothing that the shell would expand.

_clarena_cli() {
    local cur prev words cword offer=
    _init_completion -n : || return

    if ((cword == 1)); then
        offer="--help --version $("$1" --help | sed -n 's/^  \([a-z]*\)  .*/\1/p')"
    else
        case $prev in
        --context) offer=$("$1" list --json 2>/dev/null | sed -n 's/^ *"id" : "\([A-Za-z0-9_.:/-]*\)".*/\1/p') ;;
        --bench) offer=$("$1" list --json 2>/dev/null | sed -n 's/^ *"name" : "\(\([a-z]*\)\.[a-z0-9-]*\)",$/\1 \2/p') ;;
        --family) offer=$("$1" list --json 2>/dev/null | sed -n 's/^ *"name" : "\([a-z]*\)\.[a-z0-9-]*",$/\1/p') ;;
        --host)
            _known_hosts_real -a -- "$cur"
            return
            ;;
        --precision) offer='fp16 bf16 tf32 fp32 fp64 int8' ;;
        --program)
            offer='darktable ffmpeg hashcat'
            [[ ${words[1]} != doctor ]] || offer+=' boinc folding gegl gimp gromacs jellyfin katago libreoffice llama.cpp opencv openmm resolve'
            ;;
        --preset) offer='quick standard thorough' ;;
        --case | --size | --range | --shape | --profile | --env | --build-options | --timeout | --rounds | --repeat | \
            --budget | --duration | --memory | --tolerance | --fail-on-regression | --pair | --seed | --slurm | --task) return ;;
        *)
            if [[ $cur != -* ]]; then
                _filedir
                return
            fi
            offer=$("$1" "${words[1]}" --help 2>/dev/null | sed -n 's/^  \(-h, \)\{0,1\}\(--[a-z-]*\).*/\2/p')
            ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$offer" -- "$cur")
    __ltrim_colon_completions "$cur"
}

complete -F _clarena_cli clarena-cli
