package dev.firesteel.core.data.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class MemoryManagerTest {
  private final MemoryManager memory = Fixtures.memory(2400, 2);
  private final FakeTask task = new FakeTask();
  private final List<String> evicted = new ArrayList<>();

  private Holding hold(Reservation reservation, long bytes, Runnable evict) {
    assertThat(reservation.tryGrowTo(bytes)).isTrue();
    Holding holding = reservation.handOver(evict);
    holding.unpin();
    return holding;
  }

  private Holding cache(int rddId, long bytes, String name) {
    return hold(memory.reserveForCache(task, rddId), bytes, () -> evicted.add(name));
  }

  private Holding output(long bytes, String name) {
    return hold(memory.reserveFor(task), bytes, () -> evicted.add(name));
  }

  @Test
  void setsAsideAQuarterOfASmallHeapAnd300MiBOfALargeOne() {
    assertThat(new MemoryManager(Settings.empty(), 400 << 20, 1).capacity()).isEqualTo(180 << 20);
    assertThat(new MemoryManager(Settings.empty(), 1300 << 20, 1).capacity()).isEqualTo(600 << 20);
  }

  @Test
  void refusesAFractionAboveOne() {
    Settings settings = Settings.empty().with("spark.memory.storageFraction", "1.5");
    assertThatThrownBy(() -> new MemoryManager(settings, 1 << 30, 1))
        .hasMessageContaining("spark.memory.storageFraction cannot be 1.5");
  }

  @Test
  void givesOneTaskEverythingAndTakesItBackAtItsEnd() {
    Reservation reservation = memory.reserveFor(task);
    assertThat(reservation.tryGrowTo(2400)).isTrue();
    assertThat(reservation.tryGrowTo(2401)).isFalse();
    assertThat(reservation.tryGrowTo(Long.MAX_VALUE)).isFalse();

    task.close();

    assertThat(memory.used()).isZero();
    assertThat(reservation.tryGrowTo(1)).isFalse();
  }

  @Test
  void sharesEquallyBetweenTasks() {
    memory.reserveFor(new FakeTask()).tryGrowTo(1);
    assertThat(memory.reserveFor(task).tryGrowTo(700)).isTrue();
    Reservation second = memory.reserveFor(task);

    assertThat(second.tryGrowTo(500)).isTrue();
    assertThat(second.tryGrowTo(501)).isFalse();
  }

  @Test
  void grantsALatecomerItsFloor() {
    memory.reserveFor(new FakeTask()).tryGrowTo(2400);
    Reservation late = memory.reserveFor(task);

    assertThat(late.tryGrowTo(150)).isTrue();
    assertThat(late.tryGrowTo(151)).isFalse();
  }

  @Test
  void grantsTheFloorWhateverTheTasksOutputHolds() {
    memory.reserveForOutput(task).tryGrowTo(2400);

    assertThat(memory.reserveFor(task).tryGrowTo(memory.taskFloor())).isTrue();
  }

  @Test
  void evictsFinishedOutputAndThenTheLeastRecentlyUsedCache() {
    Holding older = cache(1, 600, "read lately");
    cache(1, 600, "idle");
    cache(1, 600, "newest");
    output(600, "output");
    older.pin();
    older.unpin();

    assertThat(memory.reserveFor(task).tryGrowTo(1200)).isTrue();

    assertThat(evicted).containsExactly("output", "idle");
  }

  @Test
  void evictsNothingForWorkThatWouldReachIntoTheProtectedCache() {
    cache(1, 2000, "cache");

    assertThat(memory.reserveFor(task).tryGrowTo(1201)).isFalse();
    assertThat(evicted).isEmpty();
  }

  @Test
  void neverEvictsAnRddForItsOwnPartition() {
    cache(1, 1000, "own");
    cache(2, 1000, "other");
    Reservation next = memory.reserveForCache(task, 1);

    assertThat(next.tryGrowTo(1401)).isFalse();
    assertThat(evicted).isEmpty();
    assertThat(next.tryGrowTo(1400)).isTrue();
    assertThat(evicted).containsExactly("other");
  }

  @Test
  void sparesACacheThatIsBeingReadAndNeverEvictsOneForBytesThatCanSpill() {
    Holding holding = cache(1, 2000, "cache");
    assertThat(memory.reserveForBlob().tryGrowTo(500)).isFalse();
    assertThat(memory.reserveForOutput(task).tryGrowTo(500)).isFalse();
    holding.pin();
    assertThat(memory.reserveFor(task).tryGrowTo(500)).isFalse();
    assertThat(evicted).isEmpty();
  }

  @Test
  void keepsCountingWhatCouldNotBeEvicted() {
    Holding stuck =
        hold(
            memory.reserveFor(task),
            2000,
            () -> {
              throw new IllegalStateException("no room on disk");
            });

    assertThatThrownBy(() -> memory.reserveFor(task).tryGrowTo(1000)).hasMessage("no room on disk");

    assertThat(memory.used()).isEqualTo(2000);
    stuck.release();
    assertThat(memory.used()).isZero();
  }

  @Test
  void servesOthersWhileAnEvictionIsSlow() throws Exception {
    CompletableFuture<Void> started = new CompletableFuture<>();
    CompletableFuture<Void> written = new CompletableFuture<>();
    Holding slow =
        hold(
            memory.reserveFor(task),
            2000,
            () -> {
              started.complete(null);
              written.join();
            });
    Future<Boolean> evicting =
        Fixtures.start(() -> memory.reserveFor(new FakeTask()).tryGrowTo(1000));
    started.get();

    assertThat(memory.reserveFor(task).tryGrowTo(400)).isTrue();
    slow.release();
    written.complete(null);

    assertThat(evicting.get()).isTrue();
    assertThat(memory.used()).isEqualTo(1400);
  }

  @Test
  void makesALargerConsumerOfTheSameTaskSpill() {
    Reservation sorter = memory.reserveFor(task);
    sorter.onPressure(() -> sorter.shrinkTo(0));
    sorter.tryGrowTo(2000);

    assertThat(memory.reserveFor(task).tryGrowTo(2100)).isFalse();
    assertThat(sorter.size()).isEqualTo(2000);
    assertThat(memory.reserveFor(task).tryGrowTo(500)).isTrue();
    assertThat(sorter.size()).isZero();
  }

  @Test
  void leavesAConsumerOnAnotherThreadAlone() throws Exception {
    Reservation sorter = memory.reserveFor(task);
    sorter.onPressure(() -> sorter.shrinkTo(0));
    Fixtures.start(() -> sorter.tryGrowTo(2000)).get();

    assertThat(memory.reserveFor(task).tryGrowTo(500)).isFalse();
    assertThat(sorter.size()).isEqualTo(2000);
  }

  @Test
  void staysWithinItsBoundAndEndsEmptyUnderContention() throws Exception {
    Future<List<Holding>> other = Fixtures.start(() -> churn(1));
    List<Holding> holdings = churn(2);
    holdings.addAll(other.get());
    holdings.forEach(Holding::release);

    assertThat(memory.used()).isZero();
  }

  private List<Holding> churn(int seed) {
    Random random = new Random(seed);
    List<Holding> holdings = new ArrayList<>();
    for (int round = 0; round < 5000; round++) {
      try (FakeTask running = new FakeTask()) {
        Reservation reservation =
            random.nextBoolean()
                ? memory.reserveFor(running)
                : memory.reserveForCache(running, random.nextInt(3));
        reservation.tryGrowTo(random.nextInt(1500));
        assertThat(memory.used()).isLessThanOrEqualTo(2700);
        if (random.nextBoolean()) {
          holdings.add(hold(reservation, 0, () -> {}));
        }
      }
    }
    return holdings;
  }
}
