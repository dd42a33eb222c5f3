package dev.firesteel.core.data.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Makes inputs for tests, and drains readers. */
final class TestFiles {
  static final FileSystem LOCAL = new LocalFileSystem(true);

  private TestFiles() {}

  static InputFile write(Path file, String text) throws IOException {
    return write(file, text.getBytes(UTF_8));
  }

  static InputFile write(Path file, byte[] bytes) throws IOException {
    Files.createDirectories(file.getParent());
    Files.write(file, bytes);
    return new InputFile(LOCAL, LOCAL.qualify(file.toString()), bytes.length);
  }

  static byte[] compressed(Compression compression, String... members) throws IOException {
    ByteArrayOutputStream archive = new ByteArrayOutputStream();
    for (String member : members) {
      try (OutputStream out = compression.compress(archive)) {
        out.write(member.getBytes(UTF_8));
      }
    }
    return archive.toByteArray();
  }

  static List<FileSplit> cutEvery(InputFile file, int bytes) {
    List<FileSplit> splits = new ArrayList<>();
    for (long start = 0; start < file.size(); start += bytes) {
      splits.add(new FileSplit(file, start, Math.min(start + bytes, file.size())));
    }
    return splits;
  }

  static <T> List<T> drain(RecordCursor<T> reader) throws IOException {
    try (reader) {
      List<T> records = new ArrayList<>();
      while (reader.advance()) {
        records.add(reader.current());
      }
      return records;
    }
  }
}
