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
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A bounded part of a log: its end, unless {@code offset} says otherwise. */
record LogExcerpt(String text, Pager pager) implements Block {
  static final int DEFAULT_BYTES = 100 * 1024;
  static final int MOST_BYTES = 1024 * 1024;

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
      long start = Math.min(size, query.number("offset", Math.max(0, size - length)));
      byte[] bytes =
          Channels.newInputStream(channel.position(start))
              .readNBytes((int) Math.min(length, size - start));
      return Optional.of(
          new LogExcerpt(
              new String(bytes, UTF_8), pager(query, start, start + bytes.length, size, length)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String template() {
    return "log";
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
