# shellcheck shell=bash
# Completion for clarena-cli, which is itself asked for its options and ids. The patterns let through
# nothing that the shell would expand.

# Applies the sed script $2 to those members of the list of SDKs that match $1.
_clarena_cli_list() {
    "${words[0]}" list --json 2>/dev/null | sed -En "/^  \"($1)\"/,/^  \]/{$2;}"
}

# Prints the names that the option $prev takes.
_clarena_cli_values() {
    local members=benchmarks

    case ${words[1]} in
    check) members='benchmarks|probes' ;;
    stress) members=stress_tests ;;
    export) members='benchmarks|probes|stress_tests' ;;
    esac
    case ${words[1]}$prev in
    *--context) _clarena_cli_list 'sdks|contexts' 's/^ *"id" : "([A-Za-z0-9_.:/-]*)".*/\1/p' ;;
    *--bench) _clarena_cli_list "$members" 's/^ *"name" : "(([a-z]*)\.[a-z0-9-]*)",$/\1 \2/p' ;;
    *--family) _clarena_cli_list "$members" 's/^ *"family" : "([a-z]*)",$/\1/p' ;;
    *--case) _clarena_cli_list "$members" '/"cases" : \[$/,/\]/s/^ *"([A-Za-z0-9_-]+)",?$/\1/p' ;;
    *--precision) echo fp16 bf16 tf32 fp32 fp64 int8 ;;
    *--preset) echo quick standard thorough ;;
    *--profile) echo @profiles@ ;;
    doctor--program) echo @programs@ ;;
    try--program) echo darktable ffmpeg hashcat ;;
    esac
}

_clarena_cli() {
    local cur prev words cword split help value i offer=
    _init_completion -s -n : || return

    for ((i = 2; i < cword; i++)); do
        if [[ ${words[i]} == -- && ${words[1]} == @(capture|try|with) ]]; then
            while ((i < COMP_CWORD)) && [[ ${COMP_WORDS[i]} != -- ]]; do ((i++)); done
            _command_offset $((i + 1))
            return
        fi
    done
    if ((cword == 1)); then
        offer="--help --version $("$1" --help | sed -n 's/^  \([a-z]*\)  .*/\1/p')"
    else
        help=$(LC_ALL=C "$1" "${words[1]}" --help 2>/dev/null)
        value=$(awk -F '[= ]+' -v option="$prev" '$2 == option && /^  [a-z-]+=/ { print $3 }' <<<"$help")
        case $value in
        DIR) _filedir -d ;;
        FILE* | PATH | RUN) _filedir ;;
        DESTINATION) _known_hosts_real -a -- "$cur" ;;
        ?*) offer=$(_clarena_cli_values) ;;
        *)
            if [[ $cur == -* || ${words[1]} != @(compare|export|matrix|report|show) ]]; then
                [[ $split == true ]] || offer="--help $(sed -n 's/^  \(--[a-z-]*\).*/\1/p' <<<"$help")"
            else
                _filedir
                [[ ${words[1]} == @(matrix|report) ]] || offer=$(printf 'reference:%s ' @references@)
            fi
            ;;
        esac
    fi
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$offer" -- "$cur")
    __ltrim_colon_completions "$cur"
}

complete -F _clarena_cli clarena-cli
