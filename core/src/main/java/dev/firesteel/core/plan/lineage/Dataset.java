package dev.firesteel.core.plan.lineage;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** A node of the lineage: a recipe for partitioned records. It stays on the driver. */
public final class Dataset<T> {
  private final Lineage lineage;
  private final int id;
  private final CallSite callSite;
  private volatile @Nullable Partitioner partitioner;

  private volatile Recipe recipe;
  private volatile @Nullable StorageLevel level;
  private volatile @Nullable String name;
  private volatile @Nullable Supplier<Dataset<T>> definition;
  private volatile @Nullable Object handle;
  private volatile @Nullable Runnable onTruncation;

  Dataset(
      Lineage lineage,
      int id,
      CallSite callSite,
      Recipe recipe,
      @Nullable Partitioner partitioner) {
    this.lineage = lineage;
    this.id = id;
    this.callSite = callSite;
    this.recipe = recipe;
    this.partitioner = partitioner;
  }

  /** Pairs, dealt out by key. A partition has them in the order of the source's partitions. */
  public static <K, V> Dataset<Tuple2<K, V>> shuffle(
      Dataset<Tuple2<K, V>> pairs, Partitioner partitioner) {
    return pairs.lineage.shuffled(pairs, partitioner);
  }

  public <U> Dataset<U> map(Function<T, U> function, boolean keepsPartitioner) {
    return elementwise(ElementStep.Kind.MAP, function, keepsPartitioner);
  }

  public Dataset<T> filter(Function<T, Boolean> predicate) {
    return elementwise(ElementStep.Kind.FILTER, predicate, true);
  }

  public <U> Dataset<U> flatMap(FlatMapFunction<T, U> function, boolean keepsPartitioner) {
    return elementwise(ElementStep.Kind.FLAT_MAP, function, keepsPartitioner);
  }

  public <U> Dataset<U> mapPartitions(PartitionFunction<T, U> function, boolean keepsPartitioner) {
    return lineage.derive(
        List.of(this),
        Layout.ALIGNED,
        keepsPartitioner ? partitioner() : null,
        new Operators.MapPartitions<>(function));
  }

  /** The same records, for code that holds on to one while it reads the next. */
  public Dataset<T> keepable() {
    return recipe().mayReuseRecords
        ? lineage.derive(List.of(this), Layout.ALIGNED, partitioner(), new ReusedRecords.Guard<>())
        : this;
  }

  private <U> Dataset<U> elementwise(
      ElementStep.Kind kind, Serializable function, boolean keepsPartitioner) {
    Recipe.Method method = new Recipe.Elementwise(new ElementStep(kind, function));
    return lineage.create(
        new Recipe(method, List.of(this), Layout.ALIGNED), keepsPartitioner ? partitioner() : null);
  }

  public Lineage lineage() {
    return lineage;
  }

  public int id() {
    return id;
  }

  public CallSite callSite() {
    return callSite;
  }

  public @Nullable Partitioner partitioner() {
    define();
    return partitioner;
  }

  /** May list files, the first time. */
  public int numPartitions() {
    return recipe().parts().size();
  }

  public Part part(int partition) {
    return recipe().parts().get(partition);
  }

  /** Whether each partition reads its parents' partitions of the same index. */
  public boolean isAligned() {
    return recipe().isAligned();
  }

  /** Whether a checkpoint has replaced the parents. */
  public boolean isTruncated() {
    return recipe.method instanceof Recipe.Copied || recipe.method instanceof Recipe.Gone;
  }

  /** The datasets that this one is computed from, also across a shuffle. */
  public List<Dataset<?>> parents() {
    Recipe current = recipe();
    return current.method instanceof Recipe.Shuffled shuffled
        ? List.of(shuffled.shuffle().source())
        : current.parents;
  }

  public boolean readsShuffle() {
    return recipe().method instanceof Recipe.Shuffled;
  }

  /** For a dataset that {@link #readsShuffle}. */
  public int shuffleId() {
    return ((Recipe.Shuffled) recipe().method).shuffle().id();
  }

  /** The API's object for this dataset, if the program has been given one. */
  public @Nullable Object handle() {
    return handle;
  }

  /**
   * The first handle stays. {@code whenTruncated} runs once a checkpoint has replaced the parents.
   */
  public void attach(Object apiObject, @Nullable Runnable whenTruncated) {
    if (handle == null) {
      handle = apiObject;
      onTruncation = whenTruncated;
    }
  }

  /** False for a {@link Lineage#deferred} dataset that has not been used yet. */
  public boolean isDefined() {
    return definition == null;
  }

  public void define() {
    Supplier<Dataset<T>> pending = definition;
    if (pending != null) {
      adopt(pending.get());
    }
  }

  void deferTo(Supplier<Dataset<T>> later) {
    definition = later;
  }

  private synchronized void adopt(Dataset<T> defined) {
    if (definition != null) {
      recipe = defined.recipe;
      partitioner = defined.partitioner;
      definition = null;
    }
  }

  public @Nullable String name() {
    return name;
  }

  public void setName(@Nullable String name) {
    this.name = name;
  }

  public StorageLevel storageLevel() {
    StorageLevel current = level;
    return current == null ? StorageLevel.NONE() : current;
  }

  /** How many copies of each partition are kept; 0 unless it is persisted. */
  public int replication() {
    StorageLevel current = level;
    return current == null ? 0 : current.replication();
  }

  /**
   * Keeps partitions once they are computed. The level cannot change without {@link #unpersist}.
   */
  public synchronized void persist(StorageLevel wanted) {
    if (level != null && !level.equals(wanted)) {
      throw new UnsupportedOperationException(
          "Cannot change the storage level of an RDD that already has one ("
              + level.description()
              + "). Call unpersist() first.");
    }
    if (level == null && wanted.isValid()) {
      level = wanted;
      lineage.caches().persisted(this);
    }
  }

  /**
   * Persists at {@code wanted} whatever the level was. Blocks that are cached already stay as they
   * are.
   */
  public synchronized void overrideStorageLevel(StorageLevel wanted) {
    level = null;
    persist(wanted);
  }

  public synchronized void unpersist(boolean blocking) {
    if (level != null) {
      level = null;
      lineage.caches().unpersisted(this, blocking);
    }
  }

  /**
   * From now on, takes its records from {@code copy}, which has the same partitions, and forgets
   * its parents.
   */
  public void truncate(Dataset<T> copy) {
    truncateTo(
        new Recipe(
            new Recipe.Copied(lineage.jobs().latestRevision()), List.of(copy), Layout.ALIGNED));
  }

  /**
   * Forgets its parents and returns true, if its blocks can be {@linkplain
   * CacheKeeper#keepAsCheckpoint kept}.
   *
   * @param revisions each partition's {@link Computation#revision()}
   */
  public boolean truncateToCache(List<Integer> revisions, boolean needsCopies)
      throws InterruptedException {
    boolean kept = lineage.caches().keepAsCheckpoint(this, needsCopies);
    if (kept) {
      List<Part> parts =
          Layout.computed(revisions.size(), index -> Part.carrying(List.of(revisions.get(index))));
      truncateTo(new Recipe(new Recipe.Gone(id), List.of(), none -> parts));
    }
    return kept;
  }

  private void truncateTo(Recipe cut) {
    recipe = cut;
    Runnable listener = onTruncation;
    if (listener != null) {
      listener.run();
    }
  }

  /** Drops the map output behind this dataset, back to the nearest persisted ones. */
  public void dropShuffles(boolean blocking) {
    Set<Dataset<?>> seen = new HashSet<>();
    Deque<Dataset<?>> unvisited = new ArrayDeque<>(List.of(this));
    while (!unvisited.isEmpty()) {
      Dataset<?> dataset = unvisited.remove();
      if (dataset.readsShuffle()) {
        lineage.caches().dropShuffle(dataset.shuffleId(), blocking);
      }
      for (Dataset<?> parent : dataset.parents()) {
        if (parent.level == null && seen.add(parent)) {
          unvisited.add(parent);
        }
      }
    }
  }

  Recipe recipe() {
    define();
    return recipe;
  }

  @Nullable StorageLevel levelIfPersisted() {
    return level;
  }
}
