#compdef herdpy
# In ~/.zshrc, after compinit: eval "$(herdpy completion zsh)". Or save it as _herdpy in a folder of $fpath.
_herdpy() {
    local -a found
    found=(${(f)"$(herdpy --complete "${(j: :)words[1,CURRENT-1]} $PREFIX" 2>/dev/null)"})
    compset -P 1 '--*='
    case $found[1] in
        :files) _files ;;
        :folders) _files -/ ;;
        *) found=(${found/$'\t'/:}) && _describe herdpy found ;;
    esac
}
if [[ $funcstack[1] == _herdpy ]]; then
    _herdpy "$@"
else
    (( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
    compdef _herdpy herdpy
fi
