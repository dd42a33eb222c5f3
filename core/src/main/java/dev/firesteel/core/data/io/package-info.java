/**
 * Bytes in files: the file system interface, finding inputs, splits, text, compression, object and
 * checkpoint files, and committing output. It knows nothing of datasets or jobs, and may depend on
 * {@code task} and {@code serializer}.
 */
package dev.firesteel.core.data.io;
