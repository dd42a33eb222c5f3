package dev.firesteel.core.data.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.firesteel.core.data.memory.FakeTask;
import dev.firesteel.core.data.memory.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CacheTest {
  private static final CachedBlockId BLOCK = new CachedBlockId(1, 0, 0);
  private static final CachedBlockId OTHER = new CachedBlockId(2, 0, 0);

  private final AtomicInteger computed = new AtomicInteger();
  @TempDir Path folder;
  private TestExecutor executor;

  @BeforeEach
  void start() throws IOException {
    executor = new TestExecutor("1", 1_200_000, folder);
  }

  @AfterEach
  void stop() {
    executor.close();
  }

  /** About a kilobyte each, with a null among them. */
  private static List<Object> rows(int count) {
    return IntStream.range(0, count)
        .<Object>mapToObj(i -> i == 3 ? null : i + "x".repeat(1000))
        .toList();
  }

  private Supplier<Iterator<Object>> counting(List<Object> rows) {
    return () -> rows.stream().peek(row -> computed.incrementAndGet()).iterator();
  }

  private static List<Object> toList(Iterator<Object> records) {
    List<Object> list = new ArrayList<>();
    records.forEachRemaining(list::add);
    return list;
  }

  private List<Object> get(CachedBlockId id, String level, List<Object> rows) {
    return get(executor, id, level, Holders.NONE, counting(rows));
  }

  private static List<Object> get(
      TestExecutor on,
      CachedBlockId id,
      String level,
      Holders holders,
      Supplier<Iterator<Object>> compute) {
    try (FakeTask task = new FakeTask()) {
      return toList(
          on.blocks.getOrCompute(
              id, StorageLevel.fromString(level), holders, task, new Computes<>(compute)));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "NONE, 10, false, 0",
    "MEMORY_ONLY, 0, true, 0",
    "MEMORY_ONLY, 500, true, 0",
    "MEMORY_ONLY_2, 500, true, 0",
    "MEMORY_ONLY, 3000, false, 0",
    "MEMORY_ONLY_SER, 0, true, 0",
    "MEMORY_ONLY_SER, 500, true, 0",
    "MEMORY_ONLY_SER, 3000, false, 0",
    "MEMORY_AND_DISK, 500, true, 0",
    "MEMORY_AND_DISK, 3000, true, 1",
    "MEMORY_AND_DISK_SER, 500, true, 0",
    "MEMORY_AND_DISK_SER, 3000, true, 1",
    "DISK_ONLY, 0, true, 0",
    "DISK_ONLY, 1, true, 1",
    "DISK_ONLY, 3000, true, 1",
    "OFF_HEAP, 500, true, 0"
  })
  void computesEachRecordOnceAndKeepsWhatItsLevelAllows(
      String level, int count, boolean kept, int files) {
    List<Object> rows = rows(count);

    assertThat(get(BLOCK, level, rows)).isEqualTo(rows);
    assertThat(computed).hasValue(count);
    assertThat(executor.files()).hasSize(files);
    assertThat(executor.blocks.drainUpdates())
        .extracting(update -> ((CacheUpdate.Stored) update).fingerprint().records())
        .isEqualTo(kept ? List.of((long) count) : List.of());
    assertThat(get(BLOCK, level, rows)).isEqualTo(rows);
    assertThat(computed).hasValue(kept ? count : 2 * count);

    executor.blocks.removeRdd(BLOCK.rddId());
    assertThat(executor.holdsNothing()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"MEMORY_ONLY", "MEMORY_ONLY_SER"})
  void reportsWhatItEvictsForGood(String level) {
    get(BLOCK, level, rows(700));
    get(OTHER, level, rows(700));

    assertThat(executor.blocks.drainUpdates())
        .extracting(CacheUpdate::block, CacheUpdate.Stored.class::isInstance)
        .containsExactly(tuple(BLOCK, true), tuple(BLOCK, false), tuple(OTHER, true));
    assertThat(executor.files()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"MEMORY_AND_DISK", "MEMORY_AND_DISK_SER"})
  void evictsToDiskIfTheLevelSaysSo(String level) {
    get(BLOCK, level, rows(700));
    get(OTHER, level, rows(700));

    assertThat(executor.files()).hasSize(1);
    assertThat(get(BLOCK, level, List.of())).isEqualTo(rows(700));
    assertThat(executor.blocks.drainUpdates())
        .hasExactlyElementsOfTypes(
            CacheUpdate.Stored.class, CacheUpdate.MovedToDisk.class, CacheUpdate.Stored.class);
  }

  @Test
  void dropsWhatCannotGoToDiskWithoutFailingTheTaskThatNeedsRoom() {
    List<Object> rows = new ArrayList<>(rows(700));
    rows.add(new Object());
    get(BLOCK, "MEMORY_AND_DISK", rows);

    assertThat(get(OTHER, "MEMORY_AND_DISK", rows(700))).isEqualTo(rows(700));
    assertThat(executor.blocks.drainUpdates())
        .extracting(CacheUpdate.Stored.class::isInstance)
        .containsExactly(true, false, true);
    assertThat(executor.files()).isEmpty();
  }

  @Test
  void makesASecondTaskWaitUnlessItIsKilled() throws Exception {
    CompletableFuture<Void> started = new CompletableFuture<>();
    CompletableFuture<Iterator<Object>> result = new CompletableFuture<>();
    Future<List<Object>> first =
        Fixtures.start(
            () ->
                get(
                    executor,
                    BLOCK,
                    "MEMORY_ONLY",
                    Holders.NONE,
                    () -> {
                      started.complete(null);
                      return result.join();
                    }));
    started.get();
    Future<List<Object>> second =
        Fixtures.startAndAwaitWaiting(() -> get(BLOCK, "MEMORY_ONLY", rows(1)));
    FakeTask killed = new FakeTask();
    Future<?> third =
        Fixtures.startAndAwaitWaiting(
            () ->
                executor.blocks.getOrCompute(
                    BLOCK,
                    StorageLevel.MEMORY_ONLY(),
                    Holders.NONE,
                    killed,
                    new Computes<>(counting(rows(1)))));

    killed.kill();
    assertThatThrownBy(third::get).hasCauseInstanceOf(CancellationException.class);
    result.complete(rows(5).iterator());

    assertThat(first.get()).isEqualTo(rows(5));
    assertThat(second.get()).isEqualTo(rows(5));
    assertThat(computed).hasValue(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"MEMORY_ONLY", "MEMORY_ONLY_SER", "DISK_ONLY"})
  void leavesNothingOfAFailedComputation(String level) {
    Iterator<Object> failing =
        IntStream.rangeClosed(-500, 0).<Object>mapToObj(i -> 1 / i + "x".repeat(1000)).iterator();

    assertThatThrownBy(() -> get(executor, BLOCK, level, Holders.NONE, () -> failing))
        .isInstanceOf(ArithmeticException.class);

    assertThat(executor.holdsNothing()).isTrue();
    assertThat(get(BLOCK, level, rows(5))).isEqualTo(rows(5));
  }

  @ParameterizedTest
  @ValueSource(strings = {"MEMORY_ONLY", "MEMORY_ONLY_SER", "DISK_ONLY"})
  void letsReadersAndWritersFinishWhenRemoved(String level) {
    get(BLOCK, level, rows(500));
    try (FakeTask task = new FakeTask()) {
      Iterator<Object> reading =
          executor.blocks.getOrCompute(
              BLOCK,
              StorageLevel.fromString(level),
              Holders.NONE,
              task,
              new Computes<>(counting(List.of())));
      executor.blocks.removeBlock(BLOCK);
      assertThat(toList(reading)).isEqualTo(rows(500));
      assertThat(task.counters().inputRecords).isEqualTo(500);
    }

    List<Object> written =
        get(
            executor,
            BLOCK,
            level,
            Holders.NONE,
            () -> {
              executor.blocks.removeRdd(BLOCK.rddId());
              return rows(500).iterator();
            });

    assertThat(written).isEqualTo(rows(500));
    assertThat(executor.blocks.drainUpdates()).isEmpty();
    assertThat(executor.holdsNothing()).isTrue();
  }

  @Test
  void computesAgainAfterFindingItsFileCorrupt() throws IOException {
    get(BLOCK, "DISK_ONLY", rows(500));
    Path file = executor.files().get(0);
    Fixtures.flipBit(file, Files.size(file) / 2);

    assertThatThrownBy(() -> get(BLOCK, "DISK_ONLY", rows(500))).hasMessageContaining("corrupt");
    assertThat(get(BLOCK, "DISK_ONLY", rows(500))).isEqualTo(rows(500));
    assertThat(executor.blocks.drainUpdates())
        .extracting(CacheUpdate.Stored.class::isInstance)
        .containsExactly(true, false, true);
  }

  @ParameterizedTest
  @CsvSource({"MEMORY_ONLY, 0", "MEMORY_ONLY, 900", "MEMORY_ONLY_SER, 900", "DISK_ONLY, 3000"})
  void readsAHoldersCopy(String level, int count) throws IOException {
    executor.listening();
    get(BLOCK, level, rows(count));
    try (TestExecutor other = new TestExecutor("2", 1_200_000, folder).listening()) {
      assertThat(
              get(
                  other,
                  BLOCK,
                  level,
                  new Holders(
                      List.of(other.id(), executor.id()), Computes.fingerprintOf(rows(count))),
                  counting(rows(1))))
          .isEqualTo(rows(count));

      assertThat(other.holdsNothing()).isTrue();
      executor.blocks.removeBlock(BLOCK);
      await().until(executor::holdsNothing);
    }
  }

  @Test
  void refusesACopyWithAnotherCountThanTheDriverKnows() throws IOException {
    executor.listening();
    get(BLOCK, "MEMORY_ONLY", rows(6));
    try (TestExecutor other = new TestExecutor("2", 1_200_000, folder).listening()) {
      Holders stale = new Holders(List.of(executor.id()), Computes.fingerprintOf(rows(5)));

      assertThat(get(other, BLOCK, "MEMORY_ONLY", stale, counting(rows(5)))).isEqualTo(rows(5));
    }
  }

  @Test
  void computesWhatAHolderLacksOrCannotSerialize() throws IOException {
    executor.listening();
    get(BLOCK, "MEMORY_ONLY", List.of("a", new Object()));
    try (TestExecutor other = new TestExecutor("2", 1_200_000, folder).listening()) {
      assertThat(
              get(
                  other,
                  BLOCK,
                  "MEMORY_ONLY",
                  new Holders(
                      List.of(executor.id()), Computes.fingerprintOf(List.of("a", new Object()))),
                  counting(rows(5))))
          .isEqualTo(rows(5));
      assertThat(
              get(
                  other,
                  OTHER,
                  "MEMORY_ONLY",
                  new Holders(
                      List.of(executor.id()), Computes.fingerprintOf(List.of("a", new Object()))),
                  counting(rows(5))))
          .isEqualTo(rows(5));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DIE", "FLIP_BIT"})
  void usesNoRecordOfAHolderThatFailsHalfWay(Relay.Fault fault) throws IOException {
    executor.listening();
    get(BLOCK, "DISK_ONLY", rows(3000));
    try (TestExecutor other = new TestExecutor("2", 1_200_000, folder).listening();
        Relay relay = new Relay(executor.id(), fault, 1_200_000)) {
      assertThat(
              get(
                  other,
                  BLOCK,
                  "DISK_ONLY",
                  new Holders(List.of(relay.id()), Computes.fingerprintOf(rows(3000))),
                  counting(List.of("own"))))
          .containsExactly("own");
    }
  }

  @Test
  void staysRightWhileTasksEvictAndRemoveEachOthersPartitions() throws Exception {
    List<Future<?>> tasks = new ArrayList<>();
    for (int seed = 0; seed < 4; seed++) {
      Random random = new Random(seed);
      tasks.add(Fixtures.start(() -> churn(random)));
    }
    for (Future<?> task : tasks) {
      task.get();
    }
    executor.blocks.close();
    assertThat(executor.holdsNothing()).isTrue();
  }

  private Void churn(Random random) {
    List<String> levels =
        List.of(
            "MEMORY_ONLY",
            "MEMORY_ONLY_SER",
            "MEMORY_AND_DISK",
            "MEMORY_AND_DISK_SER",
            "DISK_ONLY");
    for (int round = 0; round < 150; round++) {
      CachedBlockId id = new CachedBlockId(random.nextInt(5), random.nextInt(2), 0);
      List<Object> rows = rows(200 + 30 * id.rddId() + id.partition());
      assertThat(get(id, levels.get(id.rddId()), rows)).isEqualTo(rows);
      if (random.nextInt(4) == 0) {
        executor.blocks.removeRdd(random.nextInt(5));
      }
    }
    return null;
  }
}
