package dev.firesteel.core.data.shuffle;

import static dev.firesteel.core.data.shuffle.Shuffles.at;
import static dev.firesteel.core.data.shuffle.Shuffles.read;
import static dev.firesteel.core.data.shuffle.Shuffles.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.memory.FakeTask;
import dev.firesteel.core.data.memory.Fixtures;
import dev.firesteel.core.data.storage.BlockServerId;
import dev.firesteel.core.data.storage.Relay;
import dev.firesteel.core.data.storage.Relay.Fault;
import dev.firesteel.core.data.storage.TestExecutor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

class FetchFaultTest {
  private static final int HALF_WAY = 1_000_000;

  private final List<Tuple2<Integer, String>> rows = Shuffles.rows(1, 2000, 2000);
  @TempDir Path folder;
  private TestExecutor server;
  private TestExecutor client;

  @BeforeEach
  void start() throws IOException {
    server = new TestExecutor("server", 1 << 20, folder).listening();
    Settings smallWindow = TestExecutor.SETTINGS.with("spark.reducer.maxSizeInFlight", "200k");
    client = new TestExecutor("client", 64 << 20, folder, smallWindow).listening();
    write(server, 0, rows, 1);
  }

  @AfterEach
  void stop() {
    client.close();
    server.close();
  }

  /** Whatever is read before the failure is right, and the task cannot end well by catching it. */
  private void assertFetchFails(TestExecutor reader, BlockServerId from, String reason) {
    FakeTask task = new FakeTask();
    Iterator<Tuple2<Integer, String>> expected = rows.iterator();
    Iterator<Tuple2<Integer, String>> actual =
        reader.shuffles.read(() -> at(List.of(from), 0), 0, 0, task);

    assertThatThrownBy(
            () -> actual.forEachRemaining(row -> assertThat(row).isEqualTo(expected.next())))
        .hasMessageContaining(reason)
        .isInstanceOfSatisfying(
            FetchFailedException.class,
            failure -> {
              assertThat(failure.shuffleId()).isEqualTo(Shuffles.ID);
              assertThat(SerializationUtils.roundtrip(failure).holder())
                  .isEqualTo(from.executorId());
            });
    assertThatThrownBy(task::throwIfKilled)
        .as("what the cache asks before it stores a partition")
        .isInstanceOf(FetchFailedException.class);
    assertThatThrownBy(task::close).isInstanceOf(FetchFailedException.class);
  }

  @Test
  void failsOnOutputThatIsGone() {
    server.shuffles.removeShuffle(Shuffles.ID);

    assertFetchFails(server, server.id(), "does not have the output of task 0");
    assertFetchFails(client, server.id(), "does not have the output of task 0");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.5, 1})
  void failsOnCorruptDataOrIndex(double place) throws IOException {
    Path file = server.files().get(0);
    Fixtures.flipBit(file, (long) (place * (Files.size(file) - 1)));

    assertFetchFails(server, server.id(), "corrupt");
    assertFetchFails(client, server.id(), "corrupt");
  }

  @Test
  void failsOnCorruptionOnTheWire() throws IOException {
    try (Relay relay = new Relay(server.id(), Fault.FLIP_BIT, 50_000)) {
      assertFetchFails(client, relay.id(), "corrupt");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRelayReadsShuffledRecordsOnlyWithoutTls(boolean tls) throws IOException {
    Settings settings = TestExecutor.SETTINGS.with("spark.firesteel.tls.loopback", "" + tls);
    List<Tuple2<Integer, String>> records = List.of(new Tuple2<>(0, "Ada is overdrawn"));
    try (TestExecutor mapper = new TestExecutor("mapper", 1 << 20, folder, settings).listening();
        Relay relay = new Relay(mapper.id(), Fault.FREEZE, Long.MAX_VALUE)) {
      write(mapper, 0, records, 1);

      assertThat(read(client, at(List.of(relay.id()), 0), 0)).isEqualTo(records);
      assertThat(relay.seen().contains("Ada is overdrawn")).isEqualTo(!tls);
    }
  }

  @Test
  void failsWhenTheServerDies() throws IOException {
    try (Relay relay = new Relay(server.id(), Fault.DIE, HALF_WAY)) {
      assertFetchFails(client, relay.id(), "from executor server");
    }
  }

  @Test
  void resumesAfterABrokenConnection() throws IOException {
    try (Relay relay = new Relay(server.id(), Fault.DISCONNECT, HALF_WAY)) {
      assertThat(read(client, at(List.of(relay.id()), 0), 0)).isEqualTo(rows);
      assertThat(relay.hasStruck()).isTrue();
    }
  }

  private TestExecutor retrying(int retries, String wait) throws IOException {
    Settings settings =
        TestExecutor.SETTINGS
            .with("spark.shuffle.io.maxRetries", "" + retries)
            .with("spark.shuffle.io.retryWait", wait);
    return new TestExecutor("reader", 1 << 20, folder, settings).listening();
  }

  @Test
  void outlastsAnOutageWithEnoughRetries() throws IOException {
    try (TestExecutor reader = retrying(Relay.REFUSALS, "20ms");
        Relay relay = new Relay(server.id(), Fault.OUTAGE, HALF_WAY)) {
      assertThat(read(reader, at(List.of(relay.id()), 0), 0)).isEqualTo(rows);
      assertThat(relay.hasStruck()).isTrue();
    }
  }

  @Test
  void failsWhenTheRetriesAreUsedUp() throws IOException {
    try (TestExecutor reader = retrying(2, "20ms");
        Relay relay = new Relay(server.id(), Fault.DIE, HALF_WAY)) {
      assertFetchFails(reader, relay.id(), "from executor server");
    }
  }

  @Test
  void pausesNeitherForOutputThatIsGoneNorForALostExecutor() throws IOException {
    try (TestExecutor reader = retrying(3, "1h");
        Relay relay = new Relay(server.id(), Fault.DIE, HALF_WAY)) {
      Future<?> reading = Fixtures.start(() -> read(reader, at(List.of(relay.id()), 0), 0));
      await().until(relay::hasStruck);
      server.shuffles.removeShuffle(Shuffles.ID);
      assertFetchFails(reader, server.id(), "does not have the output of task 0");

      reader.shuffles.abandonFetchesFrom("server");

      assertThatThrownBy(reading::get).hasCauseInstanceOf(FetchFailedException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, HALF_WAY})
  void givesUpOnASilentServer(int afterBytes) throws IOException {
    Settings impatient = TestExecutor.SETTINGS.with("spark.network.timeout", "500ms");
    try (TestExecutor reader = new TestExecutor("reader", 1 << 20, folder, impatient).listening();
        Relay relay = new Relay(server.id(), Fault.FREEZE, afterBytes)) {
      assertFetchFails(reader, relay.id(), "500 ms");
    }
  }

  @Test
  void stopsWaitingForAnExecutorThatTheDriverGaveUp() throws IOException {
    try (Relay relay = new Relay(server.id(), Fault.FREEZE, HALF_WAY)) {
      Future<?> reading = Fixtures.start(() -> read(client, at(List.of(relay.id()), 0), 0));
      await().until(relay::hasStruck);

      client.shuffles.abandonFetchesFrom("server");

      assertThatThrownBy(reading::get).hasCauseInstanceOf(FetchFailedException.class);
      assertFetchFails(client, relay.id(), "given it up");
    }
  }

  @Test
  void aKilledTaskStopsWaitingAndBlamesNoServer() throws IOException {
    try (Relay relay = new Relay(server.id(), Fault.FREEZE, HALF_WAY);
        FakeTask task = new FakeTask()) {
      Future<?> reading = Fixtures.start(() -> read(client, at(List.of(relay.id()), 0), 0, task));
      await().until(relay::hasStruck);

      task.kill();

      assertThatThrownBy(reading::get).hasCauseInstanceOf(CancellationException.class);
    }
  }

  @Test
  void fetchesAheadAtOnceButWithinItsWindow() throws IOException {
    try (Relay relay = new Relay(server.id(), Fault.FREEZE, Long.MAX_VALUE);
        FakeTask task = new FakeTask()) {
      client.shuffles.read(() -> at(List.of(relay.id()), 0), 0, 0, task);
      await().until(() -> relay.relayedBytes() > 100_000);

      // In the time that another reducer needs for everything, an unbounded one would get far.
      assertThat(read(client, at(List.of(server.id()), 0), 0)).isEqualTo(rows);
      assertThat(relay.relayedBytes()).isLessThan(200 << 10);
    }
  }
}
