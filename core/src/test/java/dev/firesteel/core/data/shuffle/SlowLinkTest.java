package dev.firesteel.core.data.shuffle;

import static dev.firesteel.core.data.shuffle.Shuffles.at;
import static dev.firesteel.core.data.shuffle.Shuffles.read;
import static dev.firesteel.core.data.shuffle.Shuffles.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.compression.Payload;
import dev.firesteel.core.data.memory.FakeTask;
import dev.firesteel.core.data.memory.Fixtures;
import dev.firesteel.core.data.storage.BlockServerId;
import dev.firesteel.core.data.storage.Relay;
import dev.firesteel.core.data.storage.TestExecutor;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** Counts the bytes that cross a relay of 80 Mbit/s. */
class SlowLinkTest {
  private static final String SHUFFLE = "spark.shuffle.compress";
  private static final Settings PLAIN =
      TestExecutor.SETTINGS.with(SHUFFLE, "auto").with("spark.reducer.maxSizeInFlight", "200k");
  private static final Settings TLS = PLAIN.with("spark.firesteel.tls.loopback", "true");
  private static final int LINE_BYTES = 105;
  private static final int BLOB_BYTES = 1_000_000;

  @TempDir Path folder;
  private TestExecutor server;
  private TestExecutor client;
  private Relay link;

  private void connect(Settings settings) throws IOException {
    server = new TestExecutor("server", 64 << 20, folder, settings).listening();
    client = new TestExecutor("client", 64 << 20, folder, settings).listening();
    link = Relay.throttling(server.id(), 10_000_000);
  }

  @AfterEach
  void stop() {
    link.close();
    client.close();
    server.close();
  }

  private static List<Tuple2<Integer, String>> logLines(int count) {
    Random random = new Random(1);
    return IntStream.range(0, count)
        .mapToObj(i -> new Tuple2<>(i, Fixtures.logLine(random)))
        .toList();
  }

  /** Returns the bytes on the link for each byte of the lines. */
  private double shuffle(int maps, int linesInEach) {
    List<Tuple2<Integer, String>> rows = logLines(maps * linesInEach);
    for (int map = 0; map < maps; map++) {
      write(server, map, rows.subList(map * linesInEach, (map + 1) * linesInEach), 1);
    }
    assertThat(read(client, at(List.of(link.id()), new int[maps]), 0)).isEqualTo(rows);
    return (double) link.relayedBytes() / rows.size() / LINE_BYTES;
  }

  private double fetch(byte[] bytes, Payload payload) throws IOException {
    long before = link.relayedBytes();
    try (OutputStream blob = server.blocks.createBlob("blob", payload)) {
      blob.write(bytes);
    }
    try (InputStream blob = client.blocks.openBlob(link.id(), "blob")) {
      assertThat(blob.readAllBytes()).isEqualTo(bytes);
    }
    return (double) (link.relayedBytes() - before) / bytes.length;
  }

  @Test
  void findsOutThatLoopbackIsSlow() throws IOException {
    connect(PLAIN.with("spark.reducer.maxSizeInFlight", "2m"));
    assertThat(shuffle(4, 75_000)).isLessThan(0.75);
    assertThat(link.seen().substring(0, 50_000)).contains(logLines(100).get(99)._2());
  }

  @Test
  void blocksOfOneRecordShrinkTogetherAndFromTheStartBetweenHosts() throws IOException {
    connect(TLS);
    assertThat(shuffle(3000, 1)).isLessThan(0.4);
  }

  @Test
  void aNamedCodecIsTheOneOnTheLink() throws IOException {
    connect(PLAIN.with(SHUFFLE, "true").with("spark.io.compression.codec", "zstd"));
    assertThat(shuffle(1, 5000)).isLessThan(0.2);
    assertThat(link.seen()).as("the start of a zstd frame").contains("(µ/ý");
  }

  @Test
  void eachSettingTurnsOffItsOwnBytes() throws IOException {
    connect(TLS.with(SHUFFLE, "false").with("spark.rdd.compress", "false"));
    assertThat(shuffle(1, 5000)).isGreaterThan(1);
    assertThat(fetch(Fixtures.text(1, BLOB_BYTES), Payload.CACHED)).isGreaterThan(1);
    assertThat(fetch(Fixtures.text(1, BLOB_BYTES), Payload.BROADCAST)).isLessThan(0.3);
  }

  @Test
  void aTaskReadsWhatWasFetchedBeforeItStarted() throws IOException {
    connect(TLS.with(SHUFFLE, "false").with("spark.reducer.maxSizeInFlight", "2m"));
    List<Tuple2<Integer, String>> rows = logLines(5000);
    write(server, 0, rows, 1);
    MapLocations locations = at(List.of(link.id()), 0);
    try (FakeTask next = new FakeTask()) {
      assertThat(client.shuffles.fetchAhead(() -> locations, 0, next)).isTrue();
      assertThat(client.shuffles.fetchAhead(() -> locations, 0, next)).isFalse();
      await().until(() -> link.relayedBytes() > 5000 * LINE_BYTES);

      assertThat(read(client, locations, 0, next)).isEqualTo(rows);
      assertThat(link.relayedBytes()).isLessThan(5000 * LINE_BYTES * 3 / 2);
    }
  }

  @Test
  void aFetchAheadThatFailsIsNotHeldAgainstItsTask() throws IOException {
    connect(TLS);
    List<Tuple2<Integer, String>> rows = logLines(100);
    write(server, 0, rows, 1);
    BlockServerId lost = new BlockServerId("lost", link.id().host(), link.id().port());
    client.shuffles.abandonFetchesFrom("lost");
    try (FakeTask next = new FakeTask()) {
      client.shuffles.fetchAhead(() -> at(List.of(lost), 0), 0, next);
      client.shuffles.fetchAhead(() -> at(List.of(link.id()), 0), 99, next);

      assertThat(read(client, at(List.of(link.id()), 0), 0, next)).isEqualTo(rows);
    }
  }

  @Test
  void noiseDoesNotGrow() throws IOException {
    connect(TLS);
    assertThat(fetch(Fixtures.noise(1, BLOB_BYTES), Payload.BROADCAST)).isBetween(1.0, 1.01);
  }

  @Test
  void aChangedBitInACompressedReplyFailsTheFetch() throws IOException {
    connect(PLAIN.with(SHUFFLE, "true"));
    link.close();
    link = new Relay(server.id(), Relay.Fault.FLIP_BIT, 5000);
    assertThatThrownBy(() -> shuffle(1, 5000))
        .isInstanceOf(FetchFailedException.class)
        .hasMessageContaining("corrupt");
  }
}
