# For the other scripts: finding programs, and installing Debian packages.

has() { command -v "$1" > /dev/null; }

install() {
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    if ! has apt-get || { ((EUID != 0)) && ! has sudo; }; then
        echo "The tests need these, by their Debian names: $*" >&2
        echo "Install them and run this again, or go without by running: cargo test --workspace" >&2
        exit 1
    fi
    echo "Installing $*" >&2
    "${as_root[@]}" apt-get update -q
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "$@"
}

# A display with OpenGL, for a browser.
DISPLAY_PACKAGES=(xvfb xauth libgl1 libegl1 libgl1-mesa-dri)
