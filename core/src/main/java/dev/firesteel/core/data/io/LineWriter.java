package dev.firesteel.core.data.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.task.PermanentFailure;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Writes each record's {@code toString()} and an LF, in UTF-8. */
public final class LineWriter implements PartWriter {
  private final OutputStream sink;
  private final boolean strict;

  // BufferedOutputStream would take a lock twice for each line.
  private final byte[] buffer = new byte[64 * 1024];
  private int size;

  public LineWriter(OutputStream sink, Settings settings) {
    this.sink = sink;
    strict = settings.get(TextDecoding.MALFORMED) == TextDecoding.Malformed.FAIL;
  }

  @Override
  public void write(@Nullable Object record) throws IOException {
    String line = record == null ? null : record.toString();
    if (line == null) {
      throw new PermanentFailure(
          "A record is null, and text files do not allow null rows. Filter the nulls out, or map"
              + " them to some text.");
    }
    if (strict) {
      checkSurrogates(line);
    }
    byte[] bytes = line.getBytes(UTF_8);
    if (bytes.length >= buffer.length - size) {
      finish();
    }
    if (bytes.length >= buffer.length) {
      sink.write(bytes);
    } else {
      System.arraycopy(bytes, 0, buffer, size, bytes.length);
      size += bytes.length;
    }
    buffer[size++] = '\n';
  }

  @Override
  public void finish() throws IOException {
    sink.write(buffer, 0, size);
    size = 0;
  }

  private static void checkSurrogates(String line) {
    for (int i = 0; i < line.length(); i++) {
      if (Character.isSurrogate(line.charAt(i))) {
        if (Character.isBmpCodePoint(line.codePointAt(i))) {
          throw new PermanentFailure(
              "A record cannot be saved as UTF-8: at index "
                  + i
                  + " its text has half of a surrogate pair, \\u"
                  + Integer.toHexString(line.charAt(i))
                  + ". Cut strings between code points, or set "
                  + TextDecoding.MALFORMED.key()
                  + "=replace to write '?' instead.");
        }
        i++;
      }
    }
  }
}
