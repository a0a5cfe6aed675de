FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
COPY . $SRC/lanefuzz
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/lanefuzz
