#compdef asmprism-cli
# Commands, options and their values are read from the program's own help, so they cannot go out of date.
local -a offers
local program=$words[1] help
if ((CURRENT == 2)); then
    offers=(${(f)"$(LC_ALL=C $program --help | sed -n 's/^  \([a-z]*\)  */\1:/p')"})
    _describe command offers
else
    help=$(LC_ALL=C $program $words[2] --help-all 2>/dev/null)
    offers=(${(f)"$(sed -nE 's/^  (-., )?(--[a-z0-9-]+=?).*/\2/p' <<<$help | sed 's/=$/=:value:_files/')"})
    for choice in ${(f)"$(grep -oE -- '--[a-z0-9-]+=\S*\|\S*' <<<$help)"}; do
        offers[$offers[(i)${choice%%=*}=*]]="${choice%%=*}=:value:(${${choice#*=}//|/ })"
    done
    shift words
    ((CURRENT--))
    _arguments $offers '*:file:_files'
fi
