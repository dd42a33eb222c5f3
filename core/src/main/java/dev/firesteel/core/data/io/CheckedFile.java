package dev.firesteel.core.data.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.PosixFilePermissions;

/** A private file of the engine's, with a format version and checksums, on any file system. */
public record CheckedFile(FileSystem fileSystem, String path) {
  /** What goes into the file. It does not close the stream. */
  public interface Content {
    void writeTo(OutputStream file) throws IOException;
  }

  public void write(Content content) throws IOException {
    try (OutputStream file =
        fileSystem.create(path, PosixFilePermissions.fromString("rw-------"))) {
      CheckedOutput frames = new CheckedOutput(file);
      content.writeTo(frames);
      frames.finish();
    }
  }

  public InputStream open() throws IOException {
    FileStatus status = fileSystem.status(path).orElseThrow(() -> new NoSuchFileException(path));
    return new CheckedInput(new InputFile(fileSystem, path, status.size()));
  }
}
