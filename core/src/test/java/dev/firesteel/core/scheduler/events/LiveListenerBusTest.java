package dev.firesteel.core.scheduler.events;

import static dev.firesteel.core.scheduler.events.Events.completed;
import static dev.firesteel.core.scheduler.events.Events.jobEnded;
import static dev.firesteel.core.scheduler.events.Events.jobStarted;
import static dev.firesteel.core.scheduler.events.Events.stage;
import static dev.firesteel.core.scheduler.events.Events.submitted;
import static dev.firesteel.core.scheduler.events.Events.taskEnded;
import static dev.firesteel.core.scheduler.events.Events.taskStarted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.firesteel.common.Settings;
import dev.firesteel.core.scheduler.SchedulerEvent.ApplicationEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.Ending;
import dev.firesteel.core.scheduler.SchedulerEvent.JobEnded;
import dev.firesteel.core.scheduler.StageAttempt;
import dev.firesteel.core.scheduler.TaskUsage;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.executor.InputMetrics;
import org.apache.spark.executor.OutputMetrics;
import org.apache.spark.executor.ShuffleReadMetrics;
import org.apache.spark.executor.ShuffleWriteMetrics;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.JobFailed;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.scheduler.SparkListenerInterface;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.scheduler.TaskInfo;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LiveListenerBusTest {
  private static final StageAttempt STAGE = stage(3, 2);

  private final List<Object> heard = new CopyOnWriteArrayList<>();
  private final LiveListenerBus bus =
      new LiveListenerBus(
          Settings.of(Map.of("spark.scheduler.listenerbus.eventqueue.capacity", "20")));

  @AfterEach
  void stop() {
    bus.stop();
  }

  @Test
  void startsItsThreadWithTheFirstListenerAndEndsItOnStop() {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    bus.post(jobStarted(0));
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> !before.contains(thread) && thread.getName().equals("listener-bus"));

    bus.addListener(listener(event -> heard.add(Thread.currentThread())));
    bus.post(jobEnded(0));
    bus.stop();

    Thread thread = heard(Thread.class).get(0);
    assertThat(thread.getName()).isEqualTo("listener-bus");
    assertThat(thread.isAlive()).isFalse();
  }

  @Test
  void describesTasksAndAddsUpThoseThatSucceeded() {
    bus.addListener(listener(heard::add));
    bus.post(submitted(STAGE));
    bus.post(taskStarted(STAGE));
    for (Ending ending : List.of(Ending.SUCCESS, Ending.EXCEPTION, Ending.KILLED, Ending.SUCCESS)) {
      bus.post(taskEnded(STAGE, ending));
    }
    bus.post(completed(STAGE));
    bus.stop();

    TaskInfo running = heard(SparkListenerTaskStart.class).get(0).taskInfo();
    assertThat(running.successful()).isFalse();
    assertThatThrownBy(running::duration).hasMessageContaining("onTaskEnd");
    List<SparkListenerTaskEnd> ends = heard(SparkListenerTaskEnd.class);
    assertThat(ends.get(0).taskInfo())
        .isEqualTo(new TaskInfo(42, 1, 2, 5, 1_000, "0", "host", false, 1_250, false, false));
    assertThat(ends.get(0).taskInfo().duration()).isEqualTo(250);
    assertThat(ends)
        .map(
            end -> end.reason() + " " + end.taskInfo().successful() + " " + end.taskInfo().failed())
        .containsExactly(
            "Success true false",
            "ExceptionFailure(why) false true",
            "TaskKilled(why) false false",
            "Success true false");
    StageInfo stage = heard(SparkListenerStageCompleted.class).get(0).stageInfo();
    assertThat(stage.completionTime().get()).isEqualTo(Events.END);
    assertThat(stage.failureReason().isEmpty()).isTrue();
    assertThat(stage.taskMetrics())
        .isEqualTo(
            new TaskMetrics(
                14,
                2,
                20,
                22,
                new InputMetrics(4, 6),
                new OutputMetrics(8, 10),
                new ShuffleReadMetrics(12, 14),
                new ShuffleWriteMetrics(16, 18)));
  }

  @Test
  void aListenerThatThrowsHarmsNoOther() {
    Exception failure = new Exception("lost");
    bus.addListener(
        listener(
            event -> {
              Thread.currentThread().interrupt();
              throw new StackOverflowError();
            }));
    bus.addListener(listener(heard::add));
    bus.post(jobEnded(0));
    bus.post(new JobEnded(1, Optional.of(failure), 2));
    bus.stop();

    List<SparkListenerJobEnd> ends = heard(SparkListenerJobEnd.class);
    assertThat(ends.get(0).jobResult()).hasToString("JobSucceeded");
    assertThat(ends.get(1).jobResult()).isEqualTo(new JobFailed(failure));
  }

  @Test
  void aListenerHearsWhatIsPostedBetweenItsAdditionAndRemoval() {
    SparkListenerInterface listener = listener(heard::add);
    bus.addListener(new SparkListener() {});
    bus.post(jobEnded(0));
    bus.addListener(listener);
    bus.post(jobEnded(1));
    bus.removeListener(listener);
    assertThat(heard).hasSize(1);

    bus.post(jobEnded(2));
    bus.stop();
    assertThat(heard(SparkListenerJobEnd.class)).map(SparkListenerJobEnd::jobId).containsExactly(1);
  }

  @Test
  void aSlowListenerMissesTasksButNotTheEndOfTheJobAndHoldsNobodyUp() {
    Semaphore gate = new Semaphore(0);
    bus.addListener(listener(heard::add));
    bus.addListener(listener(event -> gate.acquireUninterruptibly()));
    bus.post(submitted(STAGE));
    await().until(gate::hasQueuedThreads);

    for (int task = 0; task < 1_000; task++) {
      bus.post(taskEnded(STAGE, Ending.SUCCESS));
    }
    bus.post(jobEnded(0));
    bus.post(new ApplicationEnded(9));
    assertThat(bus.status().stageInfo(3).orElseThrow().numCompletedTasks()).isEqualTo(1_000);
    gate.release(1_000);
    bus.stop();

    assertThat(heard(SparkListenerTaskEnd.class)).hasSize(20);
    assertThat(heard(SparkListenerJobEnd.class)).hasSize(1);
    assertThat(heard).last().isEqualTo(new SparkListenerApplicationEnd(9));
  }

  @Test
  void aListenerMayStopTheBus() {
    bus.addListener(
        listener(
            event -> {
              bus.stop();
              heard.add(Thread.currentThread());
            }));
    bus.post(jobEnded(0));

    await().until(() -> !heard.isEmpty() && !heard(Thread.class).get(0).isAlive());
    assertThatThrownBy(() -> bus.addListener(new SparkListener() {})).hasMessageContaining("stop");
  }

  @Test
  void stoppingInterruptsAListenerThatIsStuck() {
    Semaphore never = new Semaphore(0);
    SparkListenerInterface stuck =
        listener(
            event -> {
              try {
                never.acquire();
              } catch (InterruptedException e) {
                heard.add(e);
              }
            });
    ListenerQueue queue = ListenerQueue.start("listener-bus", 10, Duration.ofMillis(20));
    queue.offer(jobEnded(0), new Delivery(jobEnded(0), TaskUsage.NONE, List.of(stuck)));
    await().until(never::hasQueuedThreads);

    queue.stop();

    await().until(() -> heard.size() == 1);
  }

  @Test
  void makesExtraListenersWithTheConfIfTheyTakeOne() {
    SparkConf conf =
        new SparkConf(false)
            .set("spark.extraListeners", WithConf.class.getName() + ", " + Plain.class.getName());
    bus.addExtraListeners(conf);
    bus.post(jobEnded(7));
    bus.stop();

    assertThat(conf.get("spark.test.lastJob")).isEqualTo("7");
  }

  @ParameterizedTest
  @CsvSource({
    "no.such.Listener, class path",
    "java.lang.String, extend SparkListener",
    "dev.firesteel.core.scheduler.events.LiveListenerBusTest$Inner, must be static",
    "dev.firesteel.core.scheduler.events.LiveListenerBusTest$Throwing, no database"
  })
  void refusesAnExtraListenerThatCannotBeMade(String className, String words) {
    SparkConf conf = new SparkConf(false).set("spark.extraListeners", className);

    assertThatThrownBy(() -> bus.addExtraListeners(conf))
        .isInstanceOf(SparkException.class)
        .hasMessageContainingAll("spark.extraListeners", className, words);
  }

  private <T> List<T> heard(Class<T> type) {
    return heard.stream().filter(type::isInstance).map(type::cast).toList();
  }

  private static SparkListenerInterface listener(Consumer<Object> onEvent) {
    return (SparkListenerInterface)
        Proxy.newProxyInstance(
            SparkListenerInterface.class.getClassLoader(),
            new Class<?>[] {SparkListenerInterface.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("equals")) {
                return proxy == arguments[0];
              }
              onEvent.accept(arguments[0]);
              return null;
            });
  }

  static class Plain extends SparkListener {}

  class Inner extends SparkListener {}

  static class Throwing extends SparkListener {
    Throwing() {
      throw new IllegalStateException("no database");
    }
  }

  static class WithConf extends SparkListener {
    private final SparkConf conf;

    WithConf(SparkConf conf) {
      this.conf = conf;
    }

    @Override
    public void onJobEnd(SparkListenerJobEnd end) {
      conf.set("spark.test.lastJob", Integer.toString(end.jobId()));
    }
  }
}
