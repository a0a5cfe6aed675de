language: c++
# The first that offers LLVM 19. The runner must be of the same release.
base_os_version: ubuntu-24-04
