package dev.firesteel.deploy.ui;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.monitoring.ui.Block;
import dev.firesteel.monitoring.ui.Cell;
import dev.firesteel.monitoring.ui.Formats;
import dev.firesteel.monitoring.ui.Link;
import dev.firesteel.monitoring.ui.Pager;
import dev.firesteel.monitoring.ui.Query;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A bounded part of a log, in whole characters: its end, unless {@code offset} says otherwise.
 *
 * @param follows whether the web UI adds to it as the log grows
 */
record LogExcerpt(String text, long start, long end, boolean follows, Pager pager)
    implements Block {
  static final int DEFAULT_BYTES = 100 * 1024;
  static final int MOST_BYTES = 1024 * 1024;

  /** Where the text starts that the browser has, and wants this piece for the end of. */
  private static final String SHOWN_FROM = "shownFrom";

  private static final int MOST_CONTINUATION_BYTES = 3;

  static Cell ofExecutor(String workerUrl, String applicationId, int executor) {
    return links(
        workerUrl + Link.address("/logPage/", "appId", applicationId, "executorId", executor));
  }

  static Cell ofDriver(String workerUrl, String driverId) {
    return links(workerUrl + Link.address("/logPage/", "driverId", driverId));
  }

  /** Empty unless it is a plain file: a task can put a link or a pipe in its log's place. */
  static Optional<LogExcerpt> read(Path file, Query query) {
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return Optional.empty();
    }
    int length = (int) Math.max(1, Math.min(MOST_BYTES, query.number("byteLength", DEFAULT_BYTES)));
    try (SeekableByteChannel channel = Files.newByteChannel(file, LinkOption.NOFOLLOW_LINKS)) {
      long size = channel.size();
      long offset = Math.min(size, query.number("offset", Math.max(0, size - length)));
      byte[] bytes =
          Channels.newInputStream(channel.position(offset))
              .readNBytes((int) Math.min(length + MOST_CONTINUATION_BYTES, size - offset));
      int from = offset == 0 ? 0 : nextCharacter(bytes, 0);
      int to = nextCharacter(bytes, Math.min(length, bytes.length));
      to = Math.max(from, offset + to == size ? endOfWholeCharacters(bytes) : to);
      long start = offset + from;
      long end = offset + to;
      Pager pager =
          query.text(SHOWN_FROM).isPresent()
              ? pager(
                  query.without(SHOWN_FROM).without("offset").without("byteLength"),
                  query.number(SHOWN_FROM, 0),
                  end,
                  size,
                  DEFAULT_BYTES)
              : pager(query, start, end, size, length);
      return Optional.of(
          new LogExcerpt(
              new String(bytes, from, to - from, UTF_8),
              start,
              end,
              query.text("offset").isEmpty(),
              pager));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String template() {
    return "log";
  }

  private static int nextCharacter(byte[] utf8, int index) {
    int limit = Math.min(utf8.length, index + MOST_CONTINUATION_BYTES);
    int next = index;
    while (next < limit && (utf8[next] & 0xC0) == 0x80) {
      next++;
    }
    return next;
  }

  /** The process may be in the middle of writing a character. */
  private static int endOfWholeCharacters(byte[] utf8) {
    int tail = Math.min(utf8.length, MOST_CONTINUATION_BYTES);
    ByteBuffer last = ByteBuffer.wrap(utf8, utf8.length - tail, tail);
    UTF_8
        .newDecoder()
        .onMalformedInput(CodingErrorAction.IGNORE)
        .decode(last, CharBuffer.allocate(tail + 1), false);
    return last.position();
  }

  private static Pager pager(Query query, long start, long end, long size, int length) {
    List<Link> steps = new ArrayList<>();
    if (start > 0) {
      steps.add(new Link("Earlier", query.with("offset", Math.max(0, start - length)).address()));
    }
    if (end < size) {
      steps.add(new Link("Later", query.with("offset", end).address()));
    }
    if (query.text("offset").isPresent()) {
      steps.add(new Link("Follow the end", query.without("offset").address()));
    }
    return new Pager(
        "Bytes "
            + Formats.count(start)
            + " to "
            + Formats.count(end)
            + " of "
            + Formats.count(size),
        steps);
  }

  private static Cell links(String address) {
    return Cell.links(
        Stream.of("stdout", "stderr")
            .map(stream -> new Link(stream, address + "&logType=" + stream))
            .toList());
  }
}
