#compdef clarena-cli
# The program is itself asked for its options and ids.

local program=$~words[1] command=$words[2] members=benchmarks line action
local MATCH MBEGIN MEND
local -a offer specs match mbegin mend

# Offers what the sed script $2 finds in those members of the list of SDKs that match $1.
_clarena-cli-list() {
    compadd -- $($program list --json 2>/dev/null | sed -En "/^  \"($1)\"/,/^  \]/{$2;}")
}

# Offers the names that the option $1 takes.
_clarena-cli-values() {
    case $command$1 in
    *--context) _clarena-cli-list 'sdks|contexts' 's/^ *"id" : "([A-Za-z0-9_.:/-]*)".*/\1/p' ;;
    *--bench) _clarena-cli-list $members 's/^ *"name" : "(([a-z]*)\.[a-z0-9-]*)",$/\1 \2/p' ;;
    *--family) _clarena-cli-list $members 's/^ *"family" : "([a-z]*)",$/\1/p' ;;
    *--case) _clarena-cli-list $members '/"cases" : \[$/,/\]/s/^ *"([A-Za-z0-9_-]+)",?$/\1/p' ;;
    *--precision) compadd fp16 bf16 tf32 fp32 fp64 int8 ;;
    *--preset) compadd quick standard thorough ;;
    *--profile) compadd @profiles@ ;;
    doctor--program) compadd @programs@ ;;
    try--program) compadd darktable ffmpeg hashcat ;;
    *) return 1 ;;
    esac
}

_clarena-cli-runs() {
    local -a references=(@references@)

    compadd reference:$^references
    _files
}

if ((CURRENT == 2)); then
    offer=(${(f)"$($program --help | sed -n 's/^  \([a-z]*\)   *\(.*\)/\1:\2/p')"})
    [[ $PREFIX != -* ]] || offer=(--help --version)
    _describe command offer
    return
fi

local dashes=$words[(i)--]
if [[ $command == (capture|try|with) ]] && ((dashes < CURRENT)); then
    shift $dashes words
    ((CURRENT -= dashes))
    _normal
    return
fi

case $command in
check) members='benchmarks|probes' ;;
stress) members=stress_tests ;;
export) members='benchmarks|probes|stress_tests' ;;
esac
for line in ${(f)"$($program $command --help 2>/dev/null)"}; do
    [[ $line =~ '^  (--[a-z-]+)(=([^ ]+))? +(.*)' ]] || continue
    case $match[3] in
    DIR) action='_files -/' ;;
    FILE* | PATH | RUN) action=_files ;;
    DESTINATION) action=_hosts ;;
    *) action=" _clarena-cli-values $match[1]" ;;
    esac
    specs+=("*$match[1]${match[3]:+=}[${match[4]//[][]/}]${match[3]:+:$match[3]:$action}")
done
case $command in
compare | export | show) specs+=('*:run:_clarena-cli-runs') ;;
matrix | report) specs+=(':file:_files') ;;
esac
shift words
((CURRENT--))
_arguments : --help $specs
