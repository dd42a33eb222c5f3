package dev.firesteel.core.executor;

import dev.firesteel.common.ByteUnit;
import dev.firesteel.common.Setting;
import dev.firesteel.core.data.keys.KeySampler;
import dev.firesteel.core.data.serializer.RecordUse;
import dev.firesteel.core.data.serializer.RecordWriter;
import dev.firesteel.core.data.shuffle.MapOutput;
import dev.firesteel.core.data.storage.BlockServerId;
import dev.firesteel.core.env.SparkEnv;
import dev.firesteel.core.plan.lineage.Evaluation;
import dev.firesteel.core.plan.lineage.Route;
import dev.firesteel.core.plan.lineage.StageCode;
import dev.firesteel.core.scheduler.Parcel;
import dev.firesteel.core.scheduler.ResultLimit;
import dev.firesteel.core.scheduler.TaskOutcome;
import dev.firesteel.core.scheduler.TaskUsage;
import dev.firesteel.rpc.RpcLimits;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.Partitioner;
import org.apache.spark.TaskKilledException;
import org.apache.spark.resource.ResourceInformation;
import scala.Tuple2;

/** Runs one task on the calling thread, from its bytes to its {@link TaskOutcome}. */
final class TaskRunner {
  static final Setting<Long> MAX_DIRECT_RESULT =
      Setting.size("spark.task.maxDirectResultSize", "1m", ByteUnit.BYTE)
          .describedAs("A larger result stays on its executor until the driver fetches it.");

  record Ending(TaskOutcome outcome, TaskUsage usage) {}

  private final SparkEnv env;
  private final BlockServerId driverBlocks;
  private final BroadcastCache broadcasts;
  private final long maxDirectResult;
  private final long maxResult;
  private final GcClock gcClock = new GcClock();

  TaskRunner(SparkEnv env, BlockServerId driverBlocks) {
    this.env = env;
    this.driverBlocks = driverBlocks;
    this.broadcasts = new BroadcastCache(env, driverBlocks);
    this.maxDirectResult =
        Math.min(
            env.settings().get(MAX_DIRECT_RESULT),
            RpcLimits.of(env.settings()).maxMessageBytes() / 2);
    this.maxResult = ResultLimit.of(env.settings()).bytes();
  }

  void close() {
    gcClock.close();
  }

  BroadcastCache broadcasts() {
    return broadcasts;
  }

  Ending run(RunningTask task, Map<String, ResourceInformation> resources) {
    long start = System.nanoTime();
    long gcStart = gcClock.millis();
    TaskOutcome outcome;
    task.enter(resources);
    try {
      outcome = attempt(task);
    } catch (Throwable failure) {
      task.fail(failure);
      outcome = TaskFailures.outcomeOf(failure, task, env.closureSerializer());
    } finally {
      task.leave();
    }
    return new Ending(
        outcome,
        TaskUsage.of(System.nanoTime() - start, gcClock.millis() - gcStart, task.counters()));
  }

  private TaskOutcome attempt(RunningTask task) throws Exception {
    task.throwIfKilled();
    Supplier<StageCode> copier = task.taskSet().load(env, driverBlocks);
    Thread.currentThread().setContextClassLoader(env.classLoader());
    StageCode code = copier.get();
    Route route;
    try (InputStream bytes = env.parcels().open(task.launch().route())) {
      route = Route.readFrom(bytes, env.serializer());
    }
    Evaluation evaluation =
        new Evaluation(
            code, route, new TaskInputs(task, env, copier, code), env.taskServices(), task);
    Partitioner partitioner = code.partitioner();
    return partitioner == null
        ? collect(evaluation.records(), task)
        : writeShuffle(evaluation.records(), partitioner, task);
  }

  private TaskOutcome writeShuffle(
      Iterator<Tuple2<Object, Object>> pairs, Partitioner partitioner, RunningTask task) {
    KeySampler sampler = new KeySampler(partitioner, env.serializer(), task.numPartitions());
    MapOutput output =
        env.shuffleManager()
            .write(task.taskSet().definition.shuffleId(), pairs, partitioner, sampler, task);

    complete(task);
    return new TaskOutcome.MapWritten(output, task.accumulators().updates());
  }

  private TaskOutcome collect(Iterator<?> records, RunningTask task) throws IOException {
    Parcel parcel =
        env.parcels()
            .pack(
                maxDirectResult,
                maxResult,
                sink -> {
                  RecordWriter writer = env.serializer().newWriter(sink, RecordUse.COLLECTION);
                  while (records.hasNext()) {
                    writer.write(records.next());
                  }
                  writer.finish();
                });
    try {
      complete(task);
      return new TaskOutcome.Result(parcel, task.accumulators().updates());
    } catch (Throwable failure) {
      env.parcels().discard(parcel);
      throw failure;
    }
  }

  /** A function that saw the kill may have stopped early, so its output does not count. */
  private static void complete(RunningTask task) {
    String killReason = task.killReason();
    if (killReason != null) {
      throw new TaskKilledException(killReason);
    }
    task.complete();
  }
}
