package dev.firesteel.deploy.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import org.slf4j.LoggerFactory;

/**
 * The file that a process's stdout or stderr goes to. Unlike a pipe it never holds the process up,
 * and its reader is not held up by a child that it leaves behind.
 */
final class OutputFile {
  static final int TAIL_BYTES = 4096;
  static final int LONGEST_LINE_BYTES = 64 * 1024;

  private final Path path;
  private final byte[] prefix;

  /** What comes before is from a driver's earlier attempts. */
  private final long beginning;

  private long echoed;

  OutputFile(Path path, String label) {
    this.path = path;
    this.prefix = ("[" + label + "] ").getBytes(UTF_8);
    this.beginning = path.toFile().length();
    this.echoed = beginning;
  }

  Path path() {
    return path;
  }

  /** Copies the lines that have been finished since the last call, each behind a prefix. */
  void echoWholeLines(PrintStream out) {
    echo(out, false);
  }

  void echoTheRest(PrintStream out) {
    echo(out, true);
  }

  /** The last lines. */
  String tail() {
    long start = Math.max(beginning, path.toFile().length() - TAIL_BYTES);
    String text = new String(read(start, TAIL_BYTES), UTF_8).stripTrailing();
    return start > beginning ? text.substring(text.indexOf('\n') + 1) : text;
  }

  private void echo(PrintStream out, boolean finished) {
    long size = path.toFile().length();
    while (echoed < size) {
      byte[] bytes = read(echoed, (int) Math.min(size - echoed, LONGEST_LINE_BYTES));
      ByteArrayOutputStream lines = new ByteArrayOutputStream();
      int start = 0;
      for (int i = 0; i < bytes.length; i++) {
        if (bytes[i] == '\n') {
          addLine(lines, bytes, start, i);
          start = i + 1;
        }
      }
      if (start == 0 && (bytes.length == LONGEST_LINE_BYTES || (finished && bytes.length > 0))) {
        addLine(lines, bytes, 0, bytes.length);
        start = bytes.length;
      }
      if (start == 0) {
        return;
      }
      echoed += start;
      out.write(lines.toByteArray(), 0, lines.size());
      out.flush();
    }
  }

  private void addLine(ByteArrayOutputStream lines, byte[] bytes, int start, int end) {
    lines.writeBytes(prefix);
    lines.write(bytes, start, end - start);
    lines.write('\n');
  }

  private byte[] read(long start, int limit) {
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      byte[] bytes = new byte[(int) Math.max(0, Math.min(limit, file.length() - start))];
      file.seek(start);
      file.readFully(bytes);
      return bytes;
    } catch (IOException e) {
      // Someone's clearing of old logs is no reason to end an executor.
      LoggerFactory.getLogger(Worker.class).debug("Cannot read {}.", path, e);
      return new byte[0];
    }
  }
}
