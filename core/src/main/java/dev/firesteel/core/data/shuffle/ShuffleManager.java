package dev.firesteel.core.data.shuffle;

import dev.firesteel.common.ByteUnit;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.compression.Payload;
import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.core.data.keys.KeyCheck;
import dev.firesteel.core.data.keys.KeySampler;
import dev.firesteel.core.data.keys.KeySamples;
import dev.firesteel.core.data.memory.MemoryManager;
import dev.firesteel.core.data.memory.ScratchSpace;
import dev.firesteel.core.data.memory.SpillingOutput;
import dev.firesteel.core.data.serializer.RecordReader;
import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.data.storage.BlockService;
import dev.firesteel.core.data.storage.BlockTransfer;
import dev.firesteel.core.data.tables.KeyedRecords;
import dev.firesteel.core.data.task.PermanentFailure;
import dev.firesteel.core.data.task.TaskScope;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * One executor's side of every shuffle: it writes and keeps map output, and reads a reducer's input
 * from wherever that is.
 */
public final class ShuffleManager implements AutoCloseable {
  static final Setting<Long> MAX_SIZE_IN_FLIGHT =
      Setting.size("spark.reducer.maxSizeInFlight", "48m", ByteUnit.MiB)
          .alsoNamed("spark.reducer.maxMbInFlight")
          .atLeast(1)
          .describedAs(
              "How much map output a reducer may fetch ahead of what it has read. A small heap lowers it.");

  private static final long MOST_WRITE_BUFFERS = 16 << 20;
  private static final int EXECUTORS_SAMPLED = 4;

  private final RecordSerializer serializer;
  private final KeyedRecords keyed;
  private final MemoryManager memory;
  private final ScratchSpace scratch;
  private final BlockTransfer transfer;
  private final MapOutputStore store = new MapOutputStore();

  /** For each shuffle, the map attempts whose key samples have passed in this JVM. */
  private final Map<Integer, long[]> samplesPassed = new ConcurrentHashMap<>();

  private final EarlyInputs early = new EarlyInputs();
  private final OutputPlaces places;
  private final Settings settings;
  private final FileSystems files;
  private final long writeBuffersBytes;

  public ShuffleManager(
      Settings settings,
      RecordSerializer serializer,
      MemoryManager memory,
      ScratchSpace scratch,
      BlockTransfer transfer,
      FileSystems files) {
    this.settings = settings;
    this.files = files;
    this.serializer = serializer;
    this.keyed = new KeyedRecords(serializer, memory, scratch);
    this.memory = memory;
    this.scratch = scratch;
    this.transfer = transfer;
    // These buffers cannot spill, so they stay outside the budget, and small beside it.
    long windowBytes = Math.min(settings.get(MAX_SIZE_IN_FLIGHT), memory.slotShare() / 8);
    places = new OutputPlaces(store, transfer, files, windowBytes);
    writeBuffersBytes = Math.min(MOST_WRITE_BUFFERS, memory.slotShare() / 8);
    transfer.serve(BlockService.Kind.READ_SHUFFLE, store);
  }

  /** Keeps the records under the task's id. If this fails, it leaves nothing. */
  public <K extends @Nullable Object, V extends @Nullable Object> MapOutput write(
      int shuffleId,
      Iterator<Tuple2<K, V>> records,
      Partitioner partitioner,
      KeySampler sampler,
      TaskScope task) {
    MapOutputStore.Outputs outputs = store.begin(shuffleId);
    try (SpillingOutput log =
        new SpillingOutput(
            memory.reserveForOutput(task), memory.largestInMemory(), scratch, Payload.MAP_OUTPUT)) {
      log.yieldUnderPressure();
      MapOutputWriter writer =
          new MapOutputWriter(serializer, log, partitioner.numPartitions(), writeBuffersBytes);
      long count = partition(records, partitioner, sampler, writer, task);
      long digest = writer.endBlocks();
      long recordBytes = log.size();
      byte[] partitions = writer.partitionsIfFew();
      KeySamples samples = sampler.finish(task);
      if (samples != null) {
        writer.writeSamples(samples);
      }
      task.throwIfKilled();
      StoredMapOutput output = writer.finish();
      store.add(shuffleId, outputs, task.taskId(), output);
      task.counters().shuffleWriteRecords += count;
      task.counters().shuffleWriteBytes += recordBytes;
      return new MapOutput(task.taskId(), count, digest, partitions);
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  private static <K extends @Nullable Object, V extends @Nullable Object> long partition(
      Iterator<Tuple2<K, V>> records,
      Partitioner partitioner,
      KeySampler sampler,
      MapOutputWriter writer,
      TaskScope task)
      throws IOException {
    int reducers = partitioner.numPartitions();
    long count = 0;
    for (; records.hasNext(); count++) {
      task.throwIfKilled();
      Tuple2<K, V> record = records.next();
      K key = record._1();
      sampler.offer(key);
      int reducer = partitioner.getPartition(key);
      if (reducer < 0 || reducer >= reducers) {
        throw outOfRange(partitioner, reducer);
      }
      writer.write(reducer, key, record._2());
    }
    return count;
  }

  private static PermanentFailure outOfRange(Partitioner partitioner, int reducer) {
    return new PermanentFailure(
        "The partitioner "
            + partitioner.getClass().getName()
            + " chose partition "
            + reducer
            + ", but it has "
            + partitioner.numPartitions()
            + ". Make getPartition return at least 0 and less than numPartitions, with Math.floorMod for example.");
  }

  /**
   * Starts to fetch at once. The records come in map order, and the iterator throws {@link
   * FetchFailedException}.
   *
   * @param locations says where the output is now; it may move while it is read
   * @param hashPartitions the number of partitions if keys are placed by their hash, and else 0
   */
  public <K extends @Nullable Object, V extends @Nullable Object> Iterator<Tuple2<K, V>> read(
      Supplier<MapLocations> locations, int partition, int hashPartitions, TaskScope task) {
    Consumer<Object> keyCheck =
        new Consumer<>() {
          private @Nullable KeyCheck check;
          private boolean sampled;

          @Override
          public void accept(Object key) {
            if (check == null) {
              check = new KeyCheck(serializer, hashPartitions);
            }
            if (check.arrived(key, partition) && !sampled) {
              sampled = true;
              checkSamples(check, locations, task);
            }
          }
        };
    ReducerInput input = early.take(task, locations.get().shuffleId(), partition);
    if (input == null) {
      input = open(locations, partition, task);
    }
    return new ShuffledRecords<>(keyed.newReader(input, task), task.counters(), keyCheck);
  }

  /**
   * Starts to fetch what a task that has not started is likely to {@link #read}. It never blocks,
   * and a wrong guess costs only the fetches.
   *
   * @return whether it started, which takes a window's worth of memory until the task ends
   */
  public boolean fetchAhead(Supplier<MapLocations> locations, int partition, TaskScope task) {
    MapLocations now = locations.get();
    return now.places().stream().allMatch(OutputPlace.OnExecutor.class::isInstance)
        && early.start(task, now.shuffleId(), partition, () -> open(locations, partition, task));
  }

  private ReducerInput open(Supplier<MapLocations> locations, int partition, TaskScope task) {
    int[] maps = locations.get().contributors().to(partition);
    return new ReducerInput(locations, partition, maps, places, task);
  }

  /** Each executor checks its own samples and its neighbours', once, so every one is checked. */
  private void checkSamples(KeyCheck check, Supplier<MapLocations> latest, TaskScope task) {
    MapLocations locations = latest.get();
    long[] attempts = locations.taskOfMap();
    if (!Arrays.equals(attempts, samplesPassed.get(locations.shuffleId()))) {
      verifySamples(check, latest, locations.mapsNear(places::isHere, EXECUTORS_SAMPLED), task);
    }
    // The task set's other tasks have the same array, which compares at once.
    samplesPassed.put(locations.shuffleId(), attempts);
  }

  private void verifySamples(
      KeyCheck check, Supplier<MapLocations> locations, int[] maps, TaskScope task) {
    long bytesRead = task.counters().shuffleReadBytes;
    try (ReducerInput input =
        new ReducerInput(locations, StoredMapOutput.KEY_SAMPLES, maps, places, task)) {
      for (RecordReader reader = serializer.newReader(input); reader.hasNext(); ) {
        KeySamples samples = (KeySamples) Objects.requireNonNull(reader.read());
        check.verify(samples, task);
      }
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
    task.counters().shuffleReadBytes = bytesRead;
  }

  /** If the shuffle is removed from now on, the copy leaves nothing on this executor. */
  public OutputCopy prepareCopy(OutputMove move) {
    return new OutputMover(settings, store, places, files, memory, scratch).prepare(move);
  }

  public void removeShuffle(int shuffleId) {
    store.remove(shuffleId);
    places.forget(shuffleId);
    samplesPassed.remove(shuffleId);
  }

  /** Fails the fetches from an executor that the driver has given up. */
  public void abandonFetchesFrom(String executorId) {
    transfer.abandon(executorId);
  }

  @Override
  public void close() {
    store.removeAll();
  }
}
