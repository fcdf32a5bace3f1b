#compdef clarena-cli
# The program is itself asked for its options and ids.

local program=$words[1]
local -a offer

if ((CURRENT == 2)); then
    offer=(${(f)"$($program --help | sed -n 's/^  \([a-z]*\)   *\(.*\)/\1:\2/p')"})
    _describe command offer
    return
fi

case $words[CURRENT-1] in
--context) compadd -- ${(f)"$($program list --json 2>/dev/null | sed -n 's/^ *"id" : "\(.*\)",$/\1/p')"} ;;
--bench) compadd -- $($program list --json 2>/dev/null | sed -n 's/^ *"name" : "\(\([a-z]*\)\.[a-z0-9-]*\)",$/\1 \2/p') ;;
--family) compadd -- $($program list --json 2>/dev/null | sed -n 's/^ *"name" : "\([a-z]*\)\.[a-z0-9-]*",$/\1/p') ;;
--host) _hosts ;;
--precision) compadd fp16 bf16 tf32 fp32 fp64 int8 ;;
--program)
    compadd darktable ffmpeg hashcat
    [[ $words[2] != doctor ]] || compadd boinc folding gegl gimp gromacs jellyfin katago libreoffice llama.cpp opencv openmm resolve
    ;;
--preset) compadd quick standard thorough ;;
--case | --size | --range | --shape | --profile | --env | --build-options | --timeout | --rounds | --repeat | --budget | --duration | --memory | --tolerance | --fail-on-regression | --pair | --slurm | --task)
    _message value
    ;;
*)
    if [[ $PREFIX == -* ]]; then
        offer=(${(f)"$($program $words[2] --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\)[^ ]*  *\(.*\)/\1:\2/p')"})
        _describe option offer
    else
        _files
    fi
    ;;
esac
