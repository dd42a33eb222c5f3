package dev.firesteel.monitoring.eventlog;

import dev.firesteel.core.data.io.FileSystem;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.io.output.CountingOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The file of an event log, or the folder of a rolling one, by Spark's names. {@code .inprogress}
 * is part of a name until {@link #finish}.
 */
final class LogOutput extends OutputStream {
  static final String IN_PROGRESS = ".inprogress";
  static final String ROLLING_FOLDER = "eventlog_v2_";
  static final String ROLLED_FILE = "events_";
  static final String STATUS_FILE = "appstatus_";

  /**
   * @param rollAfterBytes absent for a single file
   */
  record Form(
      Optional<LogCodec> codec,
      Optional<Long> rollAfterBytes,
      Set<PosixFilePermission> permissions) {}

  private final FileSystem fileSystem;
  private final String name;
  private final Form form;
  private final String path;

  private CountingOutputStream file;
  private @Nullable OutputStream compressor;
  private int files;
  private long bytesInEarlierFiles;

  LogOutput(FileSystem fileSystem, String folder, String name, Form form) throws IOException {
    this.fileSystem = fileSystem;
    this.name = name;
    this.form = form;
    path = pathOf(folder, name, form);
    if (form.rollAfterBytes.isPresent()) {
      fileSystem.createFolder(path);
      fileSystem.create(renamedAtTheEnd() + IN_PROGRESS, form.permissions).close();
    }
    file = createNextFile();
  }

  static String pathOf(String folder, String name, Form form) {
    return FileSystem.child(
        folder, form.rollAfterBytes.isPresent() ? ROLLING_FOLDER + name : name + suffix(form));
  }

  /** Once it is finished. */
  String path() {
    return path;
  }

  /** As stored, without what a codec still holds. */
  long size() {
    return bytesInEarlierFiles + file.getByteCount();
  }

  boolean isCompressed() {
    return form.codec.isPresent();
  }

  boolean wantsToRoll() {
    return file.getByteCount() >= form.rollAfterBytes.orElse(Long.MAX_VALUE);
  }

  /** Only between lines. */
  void roll() throws IOException {
    close();
    bytesInEarlierFiles = size();
    file = createNextFile();
  }

  @Override
  public void write(int value) throws IOException {
    sink().write(value);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    sink().write(bytes, offset, length);
  }

  /** Ends the compressed stream, since not every codec can hand out half of one. */
  @Override
  public void flush() throws IOException {
    OutputStream open = compressor;
    compressor = null;
    if (open != null) {
      open.close();
    }
    file.flush();
  }

  @Override
  public void close() throws IOException {
    try (OutputStream closing = file) {
      flush();
    }
  }

  void finish() throws IOException {
    close();
    fileSystem.move(renamedAtTheEnd() + IN_PROGRESS, renamedAtTheEnd());
  }

  private OutputStream sink() throws IOException {
    if (compressor == null && form.codec.isPresent()) {
      compressor = form.codec.get().compress(CloseShieldOutputStream.wrap(file));
    }
    return compressor != null ? compressor : file;
  }

  private CountingOutputStream createNextFile() throws IOException {
    String next =
        form.rollAfterBytes.isPresent()
            ? FileSystem.child(path, ROLLED_FILE + ++files + "_" + name + suffix(form))
            : path + IN_PROGRESS;
    return new CountingOutputStream(fileSystem.create(next, form.permissions));
  }

  private String renamedAtTheEnd() {
    return form.rollAfterBytes.isPresent() ? FileSystem.child(path, STATUS_FILE + name) : path;
  }

  private static String suffix(Form form) {
    return form.codec.map(LogCodec::suffix).orElse("");
  }
}
