package dev.firesteel.core.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.shuffle.MapOutput;
import dev.firesteel.core.data.storage.BlockServerId;
import dev.firesteel.core.data.storage.CacheRead;
import dev.firesteel.core.data.storage.CacheUpdate;
import dev.firesteel.core.data.storage.CachedBlockId;
import dev.firesteel.core.data.storage.Fingerprint;
import dev.firesteel.core.data.task.TaskCounters;
import dev.firesteel.core.plan.lineage.CachedPartitionId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Both schedulers, with the orders, events and notices that they give out kept in lists. */
final class Bench implements ExecutorChannel, AccumulatorSink {
  record Sent(String executor, Order.LaunchTask launch, Order.DefineTaskSet stage) {}

  final TaskSchedulerImpl tasks;
  final DAGScheduler stages;
  final List<SchedulerEvent> events = new ArrayList<>();
  final List<JobNotice> notices = new ArrayList<>();
  final List<Order> orders = new ArrayList<>();
  final List<Sent> unanswered = new ArrayList<>();
  final List<String> updates = new ArrayList<>();
  final Settings settings;

  /** The hosts that store each partition of the stages submitted from now on. */
  IntFunction<List<String>> hosts = partition -> List.of();

  long now;

  private final Map<Integer, Order.DefineTaskSet> definitions = new HashMap<>();
  private final Deque<Runnable> preparations = new ArrayDeque<>();
  private int nextJobId;

  Bench(String... keysAndValues) {
    this(List.of(), keysAndValues);
  }

  Bench(List<PoolSpec> pools, String... keysAndValues) {
    Settings settings = Settings.empty();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      settings = settings.with(keysAndValues[i], keysAndValues[i + 1]);
    }
    this.settings = settings;
    tasks = new TaskSchedulerImpl(settings, 3, pools, events::add);
    tasks.initialize(this);
    stages = new DAGScheduler(settings, tasks, new MapOutputTracker(), this, events::add);
  }

  static StageSpec mapStage(int shuffleId, int tasks, Integer... parents) {
    return new StageSpec(shuffleId, "map", tasks, List.of(parents), List.of());
  }

  static StageSpec resultStage(int tasks, Integer... parents) {
    return new StageSpec(StageSpec.RESULT, "result", tasks, List.of(parents), List.of());
  }

  /** The news of a partition that was computed and stored. */
  static List<CacheUpdate> cached(int datasetId, int partition, Fingerprint fingerprint) {
    CachedBlockId block = new CachedBlockId(datasetId, partition, 0);
    return List.of(
        new CacheUpdate.Computed(block, fingerprint, List.of(), new byte[] {1}),
        new CacheUpdate.Stored(block, fingerprint, 10 * fingerprint.records(), false, false, 1));
  }

  static List<CacheUpdate> cached(int datasetId, int partition, long records) {
    return cached(datasetId, partition, new Fingerprint(records, 1, 0));
  }

  void addExecutor(String id, int slots) {
    addExecutor(id, "host", slots);
  }

  void addExecutor(String id, String host, int slots) {
    stages.executorAdded(ExecutorOffer.ofSlots(new BlockServerId(id, host, 1), slots), now);
    settle();
  }

  int submit(StageSpec... specs) {
    return submit(Map.of(), false, specs);
  }

  int submit(Map<String, String> properties, boolean outsideEffects, StageSpec... specs) {
    int id = nextJobId++;
    Consumer<JobNotice> mailbox =
        notice -> {
          notices.add(notice);
          for (StageSpec spec : specs) {
            if (notice instanceof JobNotice.PrepareStage prepare
                && prepare.shuffleId() == spec.shuffleId()) {
              preparations.add(() -> stages.stagePrepared(id, spec.shuffleId(), workOf(spec), now));
            }
          }
        };
    stages.submitJob(
        new JobSpec(
            id,
            List.of(specs),
            workOf(specs[specs.length - 1]),
            properties,
            outsideEffects,
            mailbox),
        now);
    settle();
    return id;
  }

  private StageWork workOf(StageSpec spec) {
    Parcel nothing = new Parcel.Inline(new byte[0]);
    List<StageWork.TaskWork> work =
        IntStream.range(0, spec.numTasks())
            .mapToObj(
                index ->
                    new StageWork.TaskWork(
                        index,
                        nothing,
                        spec.persisted().stream()
                            .map(id -> new CachedPartitionId(id, index))
                            .toList(),
                        hosts.apply(index)))
            .toList();
    return new StageWork(nothing, spec.numTasks(), List.of(), work);
  }

  void settle() {
    while (!preparations.isEmpty()) {
      preparations.remove().run();
    }
    tasks.schedule(now);
  }

  void pass(long millis) {
    now += millis;
    settle();
  }

  /** The oldest task that this executor has not answered. */
  Sent on(String executor) {
    return unanswered.stream()
        .filter(sent -> sent.executor.equals(executor))
        .findFirst()
        .orElseThrow();
  }

  /** Each unanswered task, as executor:partition. */
  List<String> placement() {
    return unanswered.stream().map(sent -> sent.executor + ":" + sent.launch.partition()).toList();
  }

  void succeed(Sent sent) {
    succeed(sent, 0, 1_000_000_000L, List.of());
  }

  void succeed(Sent sent, long digest, long nanos, List<CacheUpdate> cached) {
    TaskOutcome outcome =
        sent.stage.shuffleId() == StageSpec.RESULT
            ? new TaskOutcome.Result(new Parcel.Inline(new byte[10]), new byte[0])
            : new TaskOutcome.MapWritten(
                new MapOutput(sent.launch.taskId(), 1, digest), new byte[] {1});
    report(sent, outcome, nanos, cached);
  }

  void end(Sent sent, TaskOutcome outcome) {
    report(sent, outcome, 1, List.of());
  }

  void fail(Sent sent) {
    end(sent, new TaskOutcome.Failed("boom", false));
  }

  private void report(Sent sent, TaskOutcome outcome, long nanos, List<CacheUpdate> cached) {
    unanswered.remove(sent);
    List<CacheRead> reads =
        ofType(cached, CacheUpdate.Computed.class).stream()
            .map(news -> new CacheRead(news.block(), news.fingerprint()))
            .toList();
    TaskUsage usage = TaskUsage.of(nanos, 0, new TaskCounters());
    stages.reported(
        sent.executor,
        new ExecutorReport.TaskFinished(sent.launch.taskId(), outcome, usage, cached, reads),
        now);
    settle();
  }

  void succeedAll() {
    while (!unanswered.isEmpty()) {
      succeed(unanswered.get(0));
    }
  }

  void lose(String executor, boolean tasksAtFault) {
    unanswered.removeIf(sent -> sent.executor.equals(executor));
    stages.executorLost(executor, "exit code 137", tasksAtFault, now);
    settle();
  }

  List<Integer> results() {
    return ofType(notices, JobNotice.Result.class).stream().map(JobNotice.Result::index).toList();
  }

  List<String> failures() {
    return ofType(notices, JobNotice.Failed.class).stream().map(JobNotice.Failed::message).toList();
  }

  static <T> List<T> ofType(List<?> items, Class<T> type) {
    return items.stream().filter(type::isInstance).map(type::cast).toList();
  }

  @Override
  public void send(String executorId, Order order) {
    orders.add(order);
    if (order instanceof Order.DefineTaskSet stage) {
      definitions.put(stage.key(), stage);
    } else if (order instanceof Order.LaunchTask launch) {
      unanswered.add(new Sent(executorId, launch, definitions.get(launch.taskSetKey())));
    }
  }

  @Override
  public void discard(Parcel parcel) {
    assertThat(parcel).isInstanceOf(Parcel.Inline.class);
  }

  @Override
  public void mapFinished(int shuffleId, int map, byte[] bytes) {
    updates.add("map " + map);
  }

  @Override
  public void partitionComputed(int datasetId, int partition, byte[] bytes) {
    updates.add("cached " + partition);
  }
}
