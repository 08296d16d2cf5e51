# Installing, uninstalling and the source tarball.
