package dev.firesteel.monitoring.eventlog;

import dev.firesteel.core.data.io.FileStatus;
import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.monitoring.status.ApplicationHeader;
import dev.firesteel.monitoring.status.Environment;
import dev.firesteel.monitoring.status.Redaction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.FailableConsumer;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonProcessingException;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.MissingNode;
import org.xerial.snappy.SnappyError;

/** Reads event logs, ours and Spark's. Thread-safe. */
public final class LogReader {
  private static final long TAIL_BYTES = 1 << 20;
  private static final int MOST_LINES_BEFORE_START = 100_000;

  private final ObjectMapper mapper = new ObjectMapper();
  private final Redaction redaction;

  /** Whoever wrote a log may have hidden less than {@code redaction} does. */
  public LogReader(Redaction redaction) {
    this.redaction = redaction;
  }

  /** Reads the first few lines. Throws if they do not start an application. */
  public ApplicationHeader header(StoredLog log) throws IOException {
    if (log.size() == 0) {
      throw new IOException("It is empty.");
    }
    JsonNode start = MissingNode.getInstance();
    JsonNode environment = MissingNode.getInstance();
    try (LogLines lines = new LogLines(mapper, log.open(log.files().get(0), 0))) {
      for (int i = 0; i < MOST_LINES_BEFORE_START && lines.next(); i++) {
        switch (lines.event()) {
          case "SparkListenerLogStart" -> start = lines.tree();
          case "SparkListenerEnvironmentUpdate" -> environment = lines.tree();
          case "SparkListenerApplicationStart" -> {
            return header(start, environment, lines.tree());
          }
          default -> {}
        }
      }
    } catch (JsonProcessingException e) {
      throw new IOException("It does not start like an event log.", e);
    }
    throw new IOException("It has no application's start.");
  }

  /** When the application ended; 0 if the log does not say. */
  public long endTime(StoredLog log) {
    FileStatus last = log.files().get(log.files().size() - 1);
    long[] time = {0};
    read(
        log,
        last,
        Math.max(0, last.size() - TAIL_BYTES),
        lines -> {
          if (lines.event().equals("SparkListenerApplicationEnd")) {
            time[0] = lines.tree().path("Timestamp").asLong();
          }
        });
    // Spark may start another file for a few late events.
    return time[0] == 0 && log.files().size() > 1 && last.size() < TAIL_BYTES
        ? endTime(
            new StoredLog(
                log.fileSystem(),
                log.path(),
                log.files().subList(0, log.files().size() - 1),
                false))
        : time[0];
  }

  /** Passes on every event that can be read. Returns what is wrong with the rest, if anything. */
  public Optional<String> replay(StoredLog log, Consumer<SchedulerEvent> events) {
    EventParser parser = new EventParser(events);
    List<String> damage = new ArrayList<>();
    for (FileStatus file : log.files()) {
      read(log, file, 0, parser::parse).ifPresent(damage::add);
    }
    return damage.stream().findFirst();
  }

  private Optional<String> read(
      StoredLog log, FileStatus file, long offset, FailableConsumer<LogLines, IOException> reader) {
    // The writer may be in the middle of a line, or of a compressed block.
    boolean mayBeCut = log.inProgress() && file.equals(log.files().get(log.files().size() - 1));
    long number = 0;
    long firstBad = 0;
    long bad = 0;
    try (LogLines lines = new LogLines(mapper, log.open(file, offset))) {
      while (lines.next() && !Thread.currentThread().isInterrupted()) {
        number++;
        try {
          reader.accept(lines);
        } catch (IOException | RuntimeException e) {
          if ((lines.isWhole() || !mayBeCut) && bad++ == 0) {
            firstBad = number;
          }
        }
      }
    } catch (IOException | RuntimeException | SnappyError e) {
      if (!mayBeCut || number == 0) {
        return Optional.of(file.name() + " cannot be read past line " + number + ": " + e);
      }
    }
    return bad == 0
        ? Optional.empty()
        : Optional.of(
            "Line "
                + firstBad
                + " of "
                + file.name()
                + (bad == 1 ? "" : ", and " + (bad - 1) + " more,")
                + " cannot be read.");
  }

  private ApplicationHeader header(JsonNode start, JsonNode environment, JsonNode application)
      throws IOException {
    if (start.path("Firesteel Log Version").asInt() > EventJson.FORMAT_VERSION) {
      throw new IOException("A later release of Firesteel wrote it.");
    }
    String id = application.path("App ID").asText("");
    if (id.isEmpty()) {
      throw new IOException("Its application has no id.");
    }
    return new ApplicationHeader(
        id,
        application.path("App Attempt ID").asText(""),
        application.path("App Name").asText(""),
        application.path("Timestamp").asLong(),
        Map.of(),
        new Environment(
            start.path("Spark Version").asText(""),
            application.path("User").asText(""),
            EventParser.texts(environment.path("JVM Information")),
            redaction.apply(EventParser.texts(environment.path("Spark Properties"))),
            redaction.apply(EventParser.texts(environment.path("System Properties"))),
            EventParser.texts(environment.path("Classpath Entries")).keySet().stream()
                .map(entry -> StringUtils.substringBefore(entry, '?'))
                .toList()));
  }
}
