package dev.firesteel.monitoring.eventlog;

import dev.firesteel.common.Sizes;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonParseException;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonParser;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;

/**
 * Cuts a stream into lines of JSON, each parsed by itself, so that damage costs only its own line.
 */
final class LogLines implements Closeable {
  static final int MAX_LINE_BYTES = 64 << 20;

  private final ObjectMapper mapper;
  private final InputStream in;
  private byte[] buffer = new byte[1 << 16];
  private int start;
  private int end = -1;
  private int filled;

  LogLines(ObjectMapper mapper, InputStream in) {
    this.mapper = mapper;
    this.in = in;
  }

  /** Moves to the next line. The last may lack its line end. */
  boolean next() throws IOException {
    start = Math.min(filled, end + 1);
    end = start;
    while (true) {
      end = lineEndFrom(end);
      if (end < filled) {
        return true;
      }
      end = filled - start;
      if (!readMore()) {
        return end > 0;
      }
    }
  }

  boolean isWhole() {
    return end < filled;
  }

  /** The line's kind of event; "" for a blank line. */
  String event() throws IOException {
    try (JsonParser parser = parser()) {
      if (parser.nextToken() == null) {
        return "";
      }
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        if (name.equals("Event")) {
          return parser.getText();
        }
        parser.skipChildren();
      }
      throw new JsonParseException(parser, "It is not an event.");
    }
  }

  JsonParser parser() throws IOException {
    return mapper.createParser(buffer, start, end - start);
  }

  JsonNode tree() throws IOException {
    return mapper.readTree(buffer, start, end - start);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private int lineEndFrom(int from) {
    byte[] bytes = buffer;
    int limit = filled;
    for (int i = from; i < limit; i++) {
      if (bytes[i] == '\n') {
        return i;
      }
    }
    return limit;
  }

  private boolean readMore() throws IOException {
    filled -= start;
    if (start > 0) {
      System.arraycopy(buffer, start, buffer, 0, filled);
      start = 0;
    }
    if (filled >= MAX_LINE_BYTES) {
      throw new IOException("A line is longer than " + Sizes.format(MAX_LINE_BYTES) + ".");
    } else if (filled == buffer.length) {
      buffer = Arrays.copyOf(buffer, 2 * filled);
    }
    int count = in.read(buffer, filled, buffer.length - filled);
    filled += Math.max(0, count);
    return count >= 0;
  }
}
