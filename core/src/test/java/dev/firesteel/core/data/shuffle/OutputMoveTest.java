package dev.firesteel.core.data.shuffle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.memory.FakeTask;
import dev.firesteel.core.data.memory.Fixtures;
import dev.firesteel.core.data.storage.TestExecutor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

class OutputMoveTest {
  @TempDir Path folder;
  private TestExecutor source;
  private TestExecutor peer;
  private TestExecutor reader;
  private final List<Tuple2<Integer, String>> rows = new ArrayList<>();

  @BeforeEach
  void start() throws IOException {
    Settings smallWindow = TestExecutor.SETTINGS.with("spark.reducer.maxSizeInFlight", "100k");
    source = new TestExecutor("source", 1 << 20, folder).listening();
    peer = new TestExecutor("peer", 1 << 20, folder).listening();
    reader = new TestExecutor("reader", 64 << 20, folder, smallWindow).listening();
  }

  @AfterEach
  void stop() {
    List.of(source, peer, reader).forEach(TestExecutor::close);
  }

  /**
   * Map {@code n} has {@code n + 1} times the rows of the first, so some are sparse and some dense.
   */
  private MapLocations writeMaps(int maps, int firstRows, int longest, int reducers) {
    byte[][] partitions = new byte[maps][];
    for (int map = 0; map < maps; map++) {
      List<Tuple2<Integer, String>> own = Shuffles.rows(map, (map + 1) * firstRows, longest);
      partitions[map] = Shuffles.write(source, map, own, reducers).partitions();
      rows.addAll(own);
    }
    MapLocations plain = Shuffles.at(List.of(source.id()), new int[maps]);
    return new MapLocations(
        Shuffles.ID,
        plain.places(),
        plain.placeOfMap(),
        plain.taskOfMap(),
        Contributors.of(partitions, new BitSet()));
  }

  private OutputMove moveOf(MapLocations locations, boolean toFile) {
    long[] tasks = locations.taskOfMap();
    OutputPlace to =
        toFile
            ? new OutputPlace.InFile("file:" + folder.resolve("moved"))
            : new OutputPlace.OnExecutor(peer.id());
    return new OutputMove(
        0, Shuffles.ID, IntStream.range(0, tasks.length).toArray(), tasks, source.id(), to);
  }

  private MapLocations move(MapLocations locations, boolean toFile) throws IOException {
    OutputMove move = moveOf(locations, toFile);
    (toFile ? source : peer).shuffles.prepareCopy(move).make();
    return locations.after(move);
  }

  @ParameterizedTest
  @CsvSource({
    "false, 5, 200, 3000, 3",
    "true, 5, 200, 3000, 3",
    "false, 150, 1, 20, 600",
    "true, 150, 1, 20, 600"
  })
  void everyPartitionIsTheSameInTheNewPlace(
      boolean toFile, int maps, int firstRows, int longest, int reducers) throws IOException {
    MapLocations moved = move(writeMaps(maps, firstRows, longest, reducers), toFile);
    source.close();

    for (int partition = 0; partition < reducers; partition++) {
      List<Tuple2<Integer, String>> expected = Shuffles.partOf(rows, partition, reducers);
      assertThat(Shuffles.read(reader, moved, partition)).isEqualTo(expected);
      assertThat(Shuffles.read(peer, moved.withoutLists(), partition)).isEqualTo(expected);
    }
  }

  @Test
  void aSparseShuffleStoresAndAsksForItsBlocksAlone() {
    int reducers = 100_000;
    MapLocations locations = writeMaps(20, 1, 5, reducers);

    assertThat(source.memory.used()).isLessThan(200L * rows.size());
    assertThat(
            IntStream.range(0, reducers)
                .map(partition -> locations.contributors().to(partition).length)
                .sum())
        .isEqualTo(rows.size());
    for (Tuple2<Integer, String> row : rows) {
      assertThat(Shuffles.read(reader, locations, row._1()))
          .isEqualTo(Shuffles.partOf(rows, row._1(), reducers));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aReducerFollowsAMoveFromTheMiddleOfABlock(boolean toFile) throws IOException {
    AtomicReference<MapLocations> locations = new AtomicReference<>(writeMaps(3, 500, 2000, 1));
    List<Tuple2<Integer, String>> read = new ArrayList<>();
    try (FakeTask task = new FakeTask()) {
      Iterator<Tuple2<Integer, String>> records = reader.shuffles.read(locations::get, 0, 0, task);
      while (read.size() < 700) {
        read.add(records.next());
      }
      locations.set(move(locations.get(), toFile));
      source.close();
      records.forEachRemaining(read::add);
    }

    assertThat(read).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource({
    "0, corrupt",
    "5000, corrupt",
    "-30, corrupt",
    "-10, corrupt",
    "-5, its format has version",
    "-1, corrupt"
  })
  void aDamagedOrNewerFileFailsTheFetch(long at, String reason) throws IOException {
    MapLocations moved = move(writeMaps(3, 50, 200, 1), true);
    Path file = folder.resolve("moved");
    Fixtures.flipBit(file, at < 0 ? Files.size(file) + at : at);

    assertThatThrownBy(() -> Shuffles.read(reader, moved, 0))
        .hasMessageContaining(reason)
        .isInstanceOfSatisfying(
            FetchFailedException.class,
            failure -> assertThat(failure.holder()).isEqualTo("file:" + file));
  }

  @Test
  void aPeerKeepsNothingOfAShuffleThatWasRemovedMeanwhile() throws IOException {
    OutputCopy copy = peer.shuffles.prepareCopy(moveOf(writeMaps(3, 200, 3000, 2), false));
    peer.shuffles.removeShuffle(Shuffles.ID);
    copy.make();

    assertThat(peer.holdsNothing()).isTrue();
  }

  @Test
  void aPeerRefusesMoreThanItsLimitAndKeepsNoneOfIt() throws IOException {
    Settings limited =
        TestExecutor.SETTINGS.with("spark.storage.decommission.shuffleBlocks.maxDiskSize", "1m");
    peer.close();
    peer = new TestExecutor("limited", 1 << 20, folder, limited).listening();
    MapLocations locations = writeMaps(3, 200, 3000, 2);

    assertThatThrownBy(() -> move(locations, false)).hasMessageContaining("maxDiskSize");
    assertThat(peer.holdsNothing()).isTrue();
  }
}
