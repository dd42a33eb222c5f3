package dev.firesteel.deploy.master;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.deploy.protocol.DriverDescription;
import dev.firesteel.deploy.protocol.DriverState;
import dev.firesteel.deploy.protocol.MasterMessage.ClearCompleted;
import dev.firesteel.deploy.protocol.MasterMessage.DriverStatusRequest;
import dev.firesteel.deploy.protocol.MasterMessage.KillAllDrivers;
import dev.firesteel.deploy.protocol.MasterMessage.KillDriver;
import dev.firesteel.deploy.protocol.MasterMessage.Outcome;
import dev.firesteel.deploy.protocol.MasterMessage.SubmitDriver;
import dev.firesteel.deploy.protocol.ProcessId;
import dev.firesteel.deploy.protocol.ProcessSpec;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MasterDriversTest extends MasterFixture {
  private static final Map<String, String> SUPERVISED = Map.of("spark.driver.supervise", "true");

  @Test
  void waitsForRoomWithoutHoldingUpASmallerDriver() {
    worker("a", 2, 2048);
    String large = submit(Map.of("spark.driver.memory", "4g"));
    String small = submit(Map.of());

    assertThat(large).isEqualTo("driver-20310203040506-0000");
    assertThat(driver(large).state()).isEqualTo(DriverState.SUBMITTED);
    assertThat(driver(large).note()).isEqualTo("No Worker has 1 core and 4096 MiB free.");
    assertThat(driver(small).state()).isEqualTo(DriverState.RUNNING);

    worker("b", 1, 4096);
    assertThat(driver(large).worker().orElseThrow().id()).isEqualTo("b");
  }

  @Test
  void endsByItsExitCodeAndFreesItsPlace() {
    worker("a", 1, 1024);
    List<String> ids =
        List.of(submit(Map.of()), submit(Map.of()), submit(SUPERVISED), submit(SUPERVISED));
    exitOn("a", 0);
    exitOn("a", 3);
    exitOn("a", null);
    exitOn("a", 0);

    assertThat(ids)
        .map(id -> driver(id).state())
        .containsExactly(
            DriverState.FINISHED, DriverState.FAILED, DriverState.ERROR, DriverState.FINISHED);
    assertThat(driver(ids.get(1)).exitCode()).contains(3);
  }

  @Test
  void pausesTwiceAsLongBeforeEachRelaunchUntilAnAttemptLasts() {
    configure("spark.worker.timeout", "1h");
    worker("a", 1, 1024);
    submit(SUPERVISED);

    assertThat(Stream.generate(this::failAndCountSeconds).limit(8))
        .containsExactly(1, 2, 4, 8, 16, 32, 60, 60);
    pass(61);
    assertThat(failAndCountSeconds()).isEqualTo(1);
  }

  @Test
  void movesOnlyASupervisedDriverOffALostWorker() {
    worker("a", 2, 2048);
    String plain = submit(Map.of());
    String supervised = submit(SUPERVISED);
    worker("b", 2, 2048);
    record(master.disconnected("a", now));
    assertThat(driver(supervised).state()).isEqualTo(DriverState.RELAUNCHING);
    pass(1);
    heartbeat("a");

    assertThat(driver(plain).state()).isEqualTo(DriverState.ERROR);
    assertThat(assignments.get("b"))
        .map(ProcessSpec::id)
        .containsExactly(new ProcessId(supervised, 1));
    assertThat(assignments.get("a")).isEmpty();
  }

  @Test
  void killsRunningWaitingAndRelaunchingDriversForGood() {
    worker("a", 1, 1024);
    String relaunching = submit(SUPERVISED);
    String running = submit(SUPERVISED);
    String waiting = submit(Map.of());
    exitOn("a", 1);
    ask(new KillAllDrivers());
    pass(5);

    assertThat(List.of(relaunching, running, waiting))
        .allMatch(id -> driver(id).state() == DriverState.KILLED);
    assertThat(assignments.get("a")).isEmpty();
    assertThat(ask(new KillDriver(running)).message())
        .endsWith("has already finished or does not exist");
  }

  @Test
  void forgetsTheOldestEndedDriversAlsoInTheStore() {
    configure("spark.deploy.retainedDrivers", "1");
    String first = submit(Map.of());
    String second = submit(Map.of());
    ask(new KillAllDrivers());
    assertThat(ask(new DriverStatusRequest(first)).success()).isFalse();
    assertThat(store).containsOnlyKeys("counters", second);

    ask(new ClearCompleted());
    assertThat(store).containsOnlyKeys("counters");
  }

  @Test
  void runsNoMoreDriversThanAllowed() {
    configure("spark.deploy.maxDrivers", "1");
    worker("a", 4, 4096);
    submit(Map.of());

    assertThat(driver(submit(Map.of())).note()).contains("maxDrivers");
  }

  @Test
  void refusesSettingsThatNoWorkerCouldLaunch() {
    Map.of(
            "spark.driver.memory",
            "lots",
            "spark.driver.cores",
            "0",
            "spark.driver.supervise",
            "maybe",
            "spark.driver.extraJavaOptions",
            "-Xmx1g",
            "spark.driver.resource.gpu.amount",
            "0.5")
        .forEach(
            (key, value) -> {
              Outcome outcome =
                  ask(
                      new SubmitDriver(
                          new DriverDescription(
                              "a.jar", "Main", List.of(), Map.of(key, value), Map.of())));
              assertThat(outcome.success()).isFalse();
              assertThat(outcome.message()).contains(key);
            });
    assertThat(snapshot().activeDrivers()).isEmpty();
  }

  private int failAndCountSeconds() {
    exitOn("a", 1);
    int seconds = 0;
    for (; assignments.get("a").isEmpty(); seconds++) {
      pass(1);
    }
    return seconds;
  }
}
