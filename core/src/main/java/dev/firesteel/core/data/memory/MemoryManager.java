package dev.firesteel.core.data.memory;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.task.TaskScope;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * An executor's one budget for tables, sorts, shuffle output, blobs and cache. Work in progress
 * takes a {@link Reservation}; what is finished becomes a {@link Holding}, which is evicted when
 * the room is needed.
 */
public final class MemoryManager {
  static final Setting<Double> FRACTION =
      Setting.decimal("spark.memory.fraction", 0.6)
          .describedAs(
              "The part of the heap that holds tables, sorts, shuffle output and cache, after a quarter of it (at most 300 MiB) is set aside.");
  static final Setting<Double> STORAGE_FRACTION =
      Setting.decimal("spark.memory.storageFraction", 0.5)
          .describedAs("The part of that memory in which tables and sorts do not evict the cache.");

  private static final long MOST_SET_ASIDE = 300L << 20;

  private final long budget;
  private final int taskSlots;
  private final Ledger ledger;
  private final Map<TaskScope, TaskAccount> accounts = new ConcurrentHashMap<>();

  public MemoryManager(Settings settings, long heapBytes, int taskSlots) {
    this.taskSlots = Math.max(1, taskSlots);
    long usable = heapBytes - Math.min(heapBytes / 4, MOST_SET_ASIDE);
    budget = (long) (usable * fraction(settings, FRACTION));
    ledger =
        new Ledger(budget, (long) (budget * fraction(settings, STORAGE_FRACTION)), this.taskSlots);
  }

  private static double fraction(Settings settings, Setting<Double> setting) {
    double value = settings.get(setting);
    if (!(value >= 0 && value <= 1)) {
      throw new IllegalArgumentException(
          setting.key() + " cannot be " + value + ". Give a number between 0 and 1.");
    }
    return value;
  }

  /** Working memory, within the task's fair share. It is closed when the task ends. */
  public Reservation reserveFor(TaskScope task) {
    return accountOf(task).open(Purpose.WORK, Holding.NO_RDD);
  }

  /** Room in the task's share for bytes that can as well go to disk. It never evicts the cache. */
  public Reservation reserveForOutput(TaskScope task) {
    return accountOf(task).open(Purpose.OUTPUT, Holding.NO_RDD);
  }

  /**
   * Room for a partition that is being cached. It evicts a partition of the same RDD only in a
   * retry: the attempt before may have computed this one twice, for lack of room, and got other
   * records.
   */
  public Reservation reserveForCache(TaskScope task, int rddId) {
    Reservation room = accountOf(task).open(Purpose.CACHE, rddId);
    room.evictsItsOwnRdd = task.isRetry();
    return room;
  }

  /** Room for bytes that belong to no task. It never evicts the cache, and the caller closes it. */
  public Reservation reserveForBlob() {
    return new TaskAccount(ledger).open(Purpose.BLOB, Holding.NO_RDD);
  }

  public SparePages sparePages() {
    return ledger.sparePages;
  }

  public long capacity() {
    return budget;
  }

  /** The working memory that a task is always granted, whatever the others hold. */
  public long taskFloor() {
    return ledger.floor;
  }

  /** The budget divided among the tasks that may run at once. */
  public long slotShare() {
    return budget / taskSlots;
  }

  /**
   * The most that one map output or blob keeps in memory. A larger one would only evict the rest,
   * and be evicted next.
   */
  public long largestInMemory() {
    return budget / 3;
  }

  /** The bytes that are reserved or held. */
  public long used() {
    return ledger.used();
  }

  private TaskAccount accountOf(TaskScope task) {
    TaskAccount known = accounts.get(task);
    if (known != null) {
      return known;
    }
    TaskAccount account = new TaskAccount(ledger);
    known = accounts.putIfAbsent(task, account);
    if (known != null) {
      return known;
    }
    task.closeOnCompletion(
        () -> {
          accounts.remove(task);
          account.close();
        });
    return account;
  }
}
