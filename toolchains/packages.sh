# shellcheck shell=bash
# Fetches the groups of toolchains/packages.txt with apt. Sourced by ./dev.

packages_of() {
  awk -v groups=" $* " 'index(groups, " " $1 " ") && NF > 1 { for (i = 2; i <= NF; i++) print $i }' \
    toolchains/packages.txt
}

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

is_offered() {
  [[ $(LC_ALL=C apt-cache policy "$1") == *"Candidate: "[0-9]* ]]
}

# install_packages GROUP...
install_packages() {
  local entry missing=() chosen=() as_root=()
  if ! command -v apt-get >/dev/null; then
    echo "dev: there is no apt here, so these are taken to be installed: $(packages_of "$@" | xargs)" >&2
    return
  fi
  for entry in $(packages_of "$@"); do
    is_installed "${entry%|*}" || { is_installed "${entry#*|}" && ! is_offered "${entry%|*}"; } ||
      missing+=("$entry")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get -qq update
  for entry in "${missing[@]}"; do
    if is_offered "${entry%|*}"; then chosen+=("${entry%|*}"); else chosen+=("${entry#*|}"); fi
  done
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq -o DPkg::Lock::Timeout=120 install --no-install-recommends "${chosen[@]}" >/dev/null
}

# Unpacks the armhf packages of the `sysroot` group into a folder. apt keeps its state there too, so this
# needs no root, and the system gains no foreign architecture and no upgraded libc.
unpack_sysroot() {
  local sysroot=$PWD/$1 wanted archive
  mapfile -t wanted < <(packages_of sysroot)
  [[ $(cat "$sysroot/packages" 2>/dev/null) != "${wanted[*]}" ]] || return 0

  echo "Unpacking the board's libraries into $1"
  local state=$sysroot/apt
  rm -rf "$sysroot"
  mkdir -p "$state"/{lists,archives}/partial "$state/sources"
  touch "$state/status"
  find /etc/apt/sources.list* -type f -exec cp {} "$state/sources" \;
  # Ubuntu serves armhf from its ports archive.
  find "$state/sources" -type f -exec sed -Ei \
    's#//[a-z0-9.-]*(archive|security)\.ubuntu\.com/ubuntu#//ports.ubuntu.com/ubuntu-ports#' {} +

  local apt=(apt-get -qq -o APT::Architecture=armhf -o APT::Architectures=armhf -o APT::Sandbox::User="$(id -un)"
    -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$state/sources" -o Dir::Cache="$state"
    -o Dir::State="$state" -o Dir::State::status="$state/status" -o Debug::NoLocking=true)
  "${apt[@]}" update
  "${apt[@]}" install --download-only --no-install-recommends "${wanted[@]}" >/dev/null
  for archive in "$state"/archives/*.deb; do
    dpkg-deb --extract "$archive" "$sysroot"
  done
  rm -rf "$state"
  echo "${wanted[*]}" >"$sysroot/packages"
}
