#!/bin/sh
# Installs the system packages that are missing for `print` (PDFs) or for `test`, saying so first.
set -eu

python=${PYTHON:-python3}
missing=""

need() {
    package=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $package"
}

has_library() {
    "$python" -c 'import ctypes.util, sys; sys.exit(not ctypes.util.find_library(sys.argv[1]))' "$1"
}

has_chromium() {
    command -v "${TURNTO_CHROMIUM:-chromium-headless-shell}" ||
        command -v chromium || command -v chromium-browser
}

need python3-venv "$python" -c 'import ensurepip'
# Homebrew's libraries are not where Python looks, so elsewhere Turnto's own message must serve.
if [ "$(uname)" = Linux ]; then
    need libpango-1.0-0 has_library pango-1.0
    need libpangoft2-1.0-0 has_library pangoft2-1.0
    need libharfbuzz-subset0 has_library harfbuzz-subset
fi
if [ "$1" = test ]; then
    need chromium-headless-shell has_chromium
    need poppler-utils command -v pdftotext
    need epubcheck command -v epubcheck
    need default-jre-headless command -v java
    need git command -v git
    need nodejs command -v node
    need npm command -v npm
fi

[ -n "$missing" ] || exit 0
if ! command -v apt-get >/dev/null; then
    echo "Please install these (the names are Debian's), and run make again:$missing" >&2
    exit 1
fi
echo "Installing missing system packages with apt-get:$missing"
sudo=""
[ "$(id -u)" = 0 ] || sudo=sudo
$sudo apt-get update -qq
# shellcheck disable=SC2086
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
