import java.io.File;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.*;
import org.apache.spark.*;
import org.apache.spark.api.java.*;
import org.apache.spark.scheduler.*;
import org.apache.spark.util.*;
import scala.Tuple2;

/**
 * What a long-running service does with a shared context: settings, threads, cancelling, listeners,
 * side files, pipes.
 */
public class JobControl {
  static class Counts extends SparkListener {
    final Map<String, AtomicLong> seen = new ConcurrentSkipListMap<>();
    final Semaphore jobsEnded = new Semaphore(0);
    volatile String group;
    volatile boolean applicationEnded;

    void add(String what, long n) {
      seen.computeIfAbsent(what, k -> new AtomicLong()).addAndGet(n);
    }

    @Override
    public void onJobStart(SparkListenerJobStart e) {
      add("jobs", 1);
      group = e.properties().getProperty("spark.jobGroup.id");
    }

    @Override
    public void onStageCompleted(SparkListenerStageCompleted e) {
      add("stages", 1);
      add("stage tasks", e.stageInfo().numTasks());
    }

    @Override
    public void onTaskEnd(SparkListenerTaskEnd e) {
      add(e.taskInfo().successful() ? "tasks" : "failed tasks", 1);
      if (e.taskInfo().successful()) {
        add("records read", e.taskMetrics().inputMetrics().recordsRead());
      }
      if (e.taskInfo().successful()) {
        add("records written", e.taskMetrics().outputMetrics().recordsWritten());
      }
    }

    @Override
    public void onJobEnd(SparkListenerJobEnd e) {
      jobsEnded.release();
    }

    @Override
    public void onApplicationEnd(SparkListenerApplicationEnd e) {
      applicationEnded = true;
    }
  }

  public static void main(String[] args) throws Exception {
    Path root = Path.of(args[1]);
    System.setProperty("spark.service.zone", "east");
    SparkConf conf =
        new SparkConf()
            .setMaster(args[0])
            .setAppName("service")
            .set("spark.service.batch", "25")
            .setIfMissing("spark.service.batch", "1");
    Counts counts = new Counts();
    try (JavaSparkContext sc = JavaSparkContext.fromSparkContext(SparkContext.getOrCreate(conf))) {
      conf.set("spark.service.late", "true");
      check(
          "settings",
          () ->
              List.of(
                  sc.getConf().get("spark.service.zone"),
                  sc.getConf().getInt("spark.service.batch", 0),
                  sc.getConf().getBoolean("spark.service.late", false),
                  sc.getConf().get("spark.service.absent", "fallback")));
      check(
          "identity",
          () ->
              List.of(
                  sc.appName(),
                  sc.master().equals(args[0]),
                  sc.isLocal() == args[0].startsWith("local["),
                  !sc.sc().applicationId().isEmpty()));
      check("getOrCreate finds the running context", () -> SparkContext.getOrCreate() == sc.sc());
      sc.setLogLevel("ERROR");
      listen(sc, counts, root);
      tasks(sc, root);
      threads(sc);
      cancel(sc, root);
    }
    check("listener heard the application end", () -> counts.applicationEnded);
  }

  static void listen(JavaSparkContext sc, Counts counts, Path root) throws Exception {
    sc.sc().addSparkListener(counts);
    Path input = Files.write(root.resolve("input.txt"), List.of("a", "b", "a", "c", "a"));
    sc.setJobGroup("nightly", "word count");
    sc.textFile(input.toString(), 1)
        .mapToPair(w -> new Tuple2<>(w, 1))
        .reduceByKey(Integer::sum, 3)
        .saveAsTextFile(root.resolve("counts").toString());
    sc.clearJobGroup();
    check(
        "listener",
        () ->
            counts.jobsEnded.tryAcquire(20, TimeUnit.SECONDS)
                + " "
                + counts.group
                + " "
                + counts.seen);
    JavaSparkStatusTracker tracker = sc.statusTracker();
    check(
        "tracker, finished job",
        () ->
            eventually(
                () -> statuses(sc, "nightly").equals(List.of(JobExecutionStatus.SUCCEEDED))));
    check(
        "tracker, completed of all tasks per stage",
        () ->
            IntStream.of(tracker.getJobInfo(tracker.getJobIdsForGroup("nightly")[0]).stageIds())
                .mapToObj(tracker::getStageInfo)
                .map(stage -> stage.numCompletedTasks() + "/" + stage.numTasks())
                .sorted()
                .toList());
    check(
        "tracker, unknown job and group",
        () -> tracker.getJobInfo(12345) + " " + tracker.getJobIdsForGroup("other").length);
  }

  static void tasks(JavaSparkContext sc, Path root) throws Exception {
    JavaRDD<String> words = sc.parallelize(List.of("b", "a", "d", "c"), 2);
    check("no TaskContext on the driver", () -> TaskContext.get() == null);
    check(
        "TaskContext",
        () ->
            words
                .map(
                    w ->
                        TaskContext.get().partitionId()
                            + "/"
                            + TaskContext.get().numPartitions()
                            + " try "
                            + TaskContext.get().attemptNumber())
                .collect());
    check(
        "task attempt ids differ",
        () -> words.map(w -> TaskContext.get().taskAttemptId()).distinct().count());
    check(
        "completion listener runs after the rows are used",
        () -> {
          Path folder = Files.createDirectory(root.resolve("closed"));
          String name = folder.toString();
          words
              .mapPartitions(
                  rows -> {
                    TaskContext.get()
                        .addTaskCompletionListener(
                            (TaskCompletionListener)
                                task ->
                                    new File(name, task.partitionId() + " more " + rows.hasNext())
                                        .mkdir());
                    return rows;
                  })
              .count();
          return new TreeSet<>(List.of(folder.toFile().list()));
        });
    sc.addFile(Files.writeString(root.resolve("codes.txt"), "abcd").toString());
    check(
        "SparkFiles in a task",
        () ->
            words
                .map(w -> Files.readString(Path.of(SparkFiles.get("codes.txt"))).indexOf(w))
                .collect());
    check("SparkFiles on the driver", () -> Files.readString(Path.of(SparkFiles.get("codes.txt"))));
    check("pipe", () -> words.pipe("tr a-z A-Z").collect());
    check("pipe runs once for each partition", () -> words.pipe(List.of("sort")).collect());
    check(
        "pipe with an environment",
        () ->
            words
                .pipe(
                    List.of("sh", "-c", "while read w; do echo \"$TAG $w\"; done"),
                    Map.of("TAG", "row"))
                .collect());
    check(
        "pipe that exits with an error",
        () -> outcome(() -> words.pipe(List.of("sh", "-c", "cat; exit 3")).collect()));
  }

  static void threads(JavaSparkContext sc) {
    JavaRDD<Integer> numbers = sc.parallelize(IntStream.range(0, 1000).boxed().toList(), 4).cache();
    Callable<Object> tenant =
        () -> numbers.map(i -> TaskContext.get().getLocalProperty("tenant")).first();
    sc.setLocalProperty("tenant", "main");
    check("local property in a task", tenant);
    check("a new thread inherits it", () -> inThread(tenant).get());
    check(
        "six threads share one context",
        () -> {
          List<Future<Object>> answers =
              IntStream.rangeClosed(1, 6)
                  .mapToObj(
                      n ->
                          inThread(
                              () -> {
                                sc.setLocalProperty("tenant", "t" + n);
                                return numbers
                                    .mapToPair(
                                        i ->
                                            new Tuple2<>(
                                                TaskContext.get().getLocalProperty("tenant"),
                                                i * n))
                                    .reduceByKey(Integer::sum, 2)
                                    .collect();
                              }))
                  .toList();
          return answers.stream().map(answer -> outcome(answer::get)).toList();
        });
    check("this thread's property is unchanged", () -> sc.getLocalProperty("tenant"));
    sc.setLocalProperty("tenant", null);
    check("removed property", tenant);
    check(
        "countAsync",
        () -> {
          JavaFutureAction<Long> f = numbers.countAsync();
          return List.of(f.get(), f.isDone(), f.isCancelled(), f.jobIds().size(), f.cancel(true));
        });
    check(
        "collectAsync",
        () -> numbers.filter(i -> i % 400 == 0).collectAsync().get(30, TimeUnit.SECONDS));
    check("takeAsync", () -> numbers.filter(i -> i > 996).takeAsync(2).get());
    check(
        "foreachAsync",
        () -> {
          LongAccumulator sum = sc.sc().longAccumulator();
          return numbers.foreachAsync(i -> sum.add(i)).get() + " " + sum.value();
        });
    check("failed async action", () -> outcome(() -> numbers.map(i -> 1 / i).countAsync().get()));
  }

  static void cancel(JavaSparkContext sc, Path root) throws Exception {
    Future<Object> slow =
        inThread(
            () -> {
              sc.setJobGroup("slow", "to be cancelled", true);
              return stuck(sc, root, "group", 1).count();
            });
    check(
        "slow job started",
        () ->
            eventually(
                () ->
                    Files.exists(root.resolve("group0"))
                        && statuses(sc, "slow").equals(List.of(JobExecutionStatus.RUNNING))));
    check("another job runs beside it", () -> sc.parallelize(List.of(1, 2), 1).count());
    sc.cancelJobGroup("some other group");
    check(
        "cancelling another group leaves it running",
        () -> outcome(() -> slow.get(300, TimeUnit.MILLISECONDS)));
    sc.cancelJobGroup("slow");
    check("cancelled group", () -> outcome(() -> slow.get(20, TimeUnit.SECONDS)));
    check(
        "tracker, cancelled job",
        () -> eventually(() -> statuses(sc, "slow").equals(List.of(JobExecutionStatus.FAILED))));
    sc.setJobGroup("async", "to be cancelled", true);
    JavaFutureAction<Long> future = stuck(sc, root, "async", 2).countAsync();
    check(
        "both cores are free again",
        () ->
            eventually(
                () ->
                    Files.exists(root.resolve("async0")) && Files.exists(root.resolve("async1"))));
    check(
        "cancelled future",
        () -> future.cancel(true) + " " + future.isCancelled() + " " + outcome(future::get));
    sc.clearJobGroup();
    check(
        "context works after cancelling",
        () -> sc.parallelize(List.of(1, 2, 3), 3).countAsync().get(20, TimeUnit.SECONDS));
  }

  /** Each task leaves a mark and then sleeps until it is interrupted. */
  static JavaRDD<Integer> stuck(JavaSparkContext sc, Path root, String mark, int tasks) {
    String prefix = root.resolve(mark).toString();
    return sc.parallelize(IntStream.range(0, tasks).boxed().toList(), tasks)
        .map(
            i -> {
              new File(prefix + i).mkdir();
              Thread.sleep(90_000);
              return i;
            });
  }

  static List<JobExecutionStatus> statuses(JavaSparkContext sc, String group) {
    return IntStream.of(sc.statusTracker().getJobIdsForGroup(group))
        .mapToObj(id -> sc.statusTracker().getJobInfo(id).status())
        .toList();
  }

  static Future<Object> inThread(Callable<Object> body) {
    FutureTask<Object> task = new FutureTask<>(body);
    new Thread(task).start();
    return task;
  }

  static boolean eventually(Callable<Boolean> condition) throws Exception {
    for (int i = 0; i < 600 && !condition.call(); i++) {
      Thread.sleep(50);
    }
    return condition.call();
  }

  static String outcome(Callable<Object> body) {
    try {
      return String.valueOf(body.call());
    } catch (ExecutionException e) {
      return "ExecutionException from "
          + (e.getCause() instanceof SparkException ? "SparkException" : e.getCause());
    } catch (Exception e) {
      return e instanceof SparkException ? "SparkException" : e.getClass().getSimpleName();
    }
  }

  static void check(String label, Callable<Object> body) {
    try {
      System.out.println(label + ": " + body.call());
    } catch (Exception | LinkageError e) {
      System.out.println(label + ": UNEXPECTED " + e);
    }
  }
}
