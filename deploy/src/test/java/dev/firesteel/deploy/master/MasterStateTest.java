package dev.firesteel.deploy.master;

import static dev.firesteel.deploy.protocol.Descriptions.greedy;
import static dev.firesteel.deploy.protocol.Descriptions.sized;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.firesteel.deploy.protocol.ApplicationMessage.ApplicationStatus;
import dev.firesteel.deploy.protocol.Descriptions;
import dev.firesteel.deploy.protocol.ExecutorLoss;
import dev.firesteel.deploy.protocol.MasterMessage;
import dev.firesteel.deploy.protocol.MasterMessage.RegisterApplication;
import dev.firesteel.deploy.protocol.MasterMessage.UnregisterApplication;
import dev.firesteel.deploy.protocol.MasterMessage.WorkerHeartbeat;
import dev.firesteel.deploy.protocol.ProcessExit;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class MasterStateTest extends MasterFixture {
  @Test
  void givesOneIdForEachConnectionAndPlacesNothingUntilAsked() {
    worker("a", 2, 2048);
    send("driver", new RegisterApplication(sized(1, 512, 2)));
    send("driver", new RegisterApplication(sized(1, 512, 2)));
    send("other", new RegisterApplication(sized(1, 512, 2)));
    pass(1);

    assertThat(id("driver")).isEqualTo("app-20310203040506-0000");
    assertThat(id("other")).isEqualTo("app-20310203040506-0001");
    assertThat(coresOn("a")).isEmpty();
  }

  @Test
  void withoutAnExecutorSizeEachWorkerRunsOneWithAllItsCores() {
    worker("a", 4, 8192);
    worker("b", 3, 8192);
    application("driver", greedy(1, Optional.empty()));

    assertThat(coresOn("a")).containsExactly(4);
    assertThat(coresOn("b")).containsExactly(3);
    assertThat(status("driver").grantedCores()).contains(7);
  }

  @Test
  void spreadsWholeTasksWorthOfCores() {
    worker("a", 5, 8192);
    worker("b", 8, 8192);
    application("driver", greedy(2, Optional.of(7)));

    assertThat(coresOn("a")).containsExactly(2);
    assertThat(coresOn("b")).containsExactly(4);
  }

  @Test
  void packsWhenToldNotToSpread() {
    configure("spark.deploy.spreadOut", "false");
    worker("a", 4, 8192);
    worker("b", 6, 8192);
    application("driver", sized(2, 1024, 8));

    assertThat(coresOn("a")).containsExactly(2);
    assertThat(coresOn("b")).containsExactly(2, 2, 2);
  }

  @Test
  void memoryLimitsTheExecutorsOnAWorker() {
    worker("a", 16, 2500);
    application("driver", sized(1, 1024, 16));

    assertThat(coresOn("a")).containsExactly(1, 1);
  }

  @Test
  void aSecondApplicationWaitsIsToldWhyAndThenGetsWhatTheFirstHad() {
    worker("a", 2, 2048);
    application("first", greedy(1, Optional.empty()));
    connected("first", 0);
    application("second", sized(1, 512, 2));
    pass(50);
    connected("second");
    assertThat(status("second").waitingBecause())
        .contains("No Worker has 1 core and 512 MiB free.");

    send("first", new UnregisterApplication(id("first"), FINISHED));
    assertThat(coresOn("a")).containsExactly(1, 1);
  }

  @Test
  void replacesAnExecutorOnceHoweverOftenItsExitIsReported() {
    worker("a", 1, 1024);
    application("driver", sized(1, 1024, 1));
    ProcessExit exit = new ProcessExit(assignments.get("a").get(0).id(), Optional.of(1), "code 1");
    heartbeat("a", exit);
    heartbeat("a", exit);

    assertThat(numbersOn("a")).containsExactly(1);
    assertThat(status("driver").losses()).containsExactly(new ExecutorLoss(1, 0, "code 1", true));
  }

  @Test
  void repeatsALossUntilTheDriverAcknowledgesIt() {
    worker("a", 1, 1024);
    application("driver", sized(1, 1024, 1));
    send("driver", report("driver", List.of(0), List.of(0), 0));
    send("driver", report("driver", List.of(0), List.of(0), 0));
    assertThat(numbersOn("a")).containsExactly(1);
    assertThat(status("driver").losses()).hasSize(1);

    send("driver", report("driver", List.of(), List.of(), 1));
    assertThat(status("driver").losses()).isEmpty();
  }

  @Test
  void movesExecutorsOffASilentWorkerWhichComesBackEmpty() {
    worker("a", 1, 1024);
    application("driver", sized(1, 1024, 1));
    connected("driver", 0);
    pass(30);
    worker("b", 1, 1024);
    pass(31);

    assertThat(numbersOn("b")).containsExactly(1);
    assertThat(status("driver").losses())
        .containsExactly(new ExecutorLoss(1, 0, "Its Worker, a, was silent for 60 s", false));
    heartbeat("a");
    assertThat(numbersOn("a")).isEmpty();
  }

  @Test
  void aWorkerThatReconnectsKeepsItsExecutors() {
    worker("a", 1, 1024);
    application("driver", sized(1, 1024, 1));
    send(
        "a again",
        new WorkerHeartbeat(Descriptions.worker("a", offers.get("a")), 2, false, List.of()));
    heartbeat("a");
    record(master.disconnected("a", now));
    connected("driver", 0);

    assertThat(numbersOn("a again")).containsExactly(0);
    assertThat(status("driver").losses()).isEmpty();
  }

  @Test
  void failsAnApplicationThatNoWorkerCanEverSatisfy() {
    worker("a", 4, 2048);
    application("driver", sized(1, 4096, 1));
    pass(29);
    assertThat(answers.get("driver")).isInstanceOf(ApplicationStatus.class);

    pass(1);
    assertThat(failure("driver")).contains("1 core and 4096 MiB", "4 cores and 2048 MiB");
  }

  @Test
  void waitsAWhileForTheFirstWorker() {
    application("early", sized(1, 1024, 1));
    pass(20);
    application("late", sized(1, 1024, 1));
    pass(10);
    worker("a", 2, 2048);

    assertThat(failure("early")).contains("no Workers");
    assertThat(assignments.get("a")).map(spec -> spec.id().ownerId()).containsExactly(id("late"));
  }

  @Test
  void failsAnApplicationWhoseExecutorsKeepCrashingAtLaunch() {
    worker("a", 1, 1024);
    application("driver", sized(1, 1024, 1));
    crashOn("a", 9);
    assertThat(answers.get("driver")).isInstanceOf(ApplicationStatus.class);

    crashOn("a", 1);
    assertThat(failure("driver")).contains("keep crashing at launch", "bad option");
    assertThat(numbersOn("a")).isEmpty();
  }

  @Test
  void anExecutorThatReachedTheDriverIsNoCrashAtLaunch() {
    worker("a", 1, 1024);
    application("driver", sized(1, 1024, 1));
    crashOn("a", 9);
    for (int number = 9; number < 40; number++) {
      connected("driver", number);
      crashOn("a", 1);
    }
    crashOn("a", 9);

    assertThat(numbersOn("a")).containsExactly(49);
  }

  @Test
  void passesOverOneBrokenWorkerForAMinute() {
    worker("broken", 1, 1024);
    worker("sound", 1, 1024);
    application("driver", sized(1, 1024, 2));
    connected("driver", 1);
    crashOn("broken", 10);
    pass(59);
    assertThat(numbersOn("broken")).isEmpty();

    pass(1);
    assertThat(numbersOn("broken")).hasSize(1);
    assertThat(numbersOn("sound")).containsExactly(1);
  }

  @Test
  void neverFailsAnApplicationForCrashesIfToldSo() {
    configure("spark.deploy.maxExecutorRetries", "-1");
    worker("a", 1, 1024);
    application("driver", sized(1, 1024, 1));
    crashOn("a", 10);
    pass(60);

    assertThat(numbersOn("a")).containsExactly(10);
  }

  @Test
  void replacesAnExecutorThatNeverReachesTheDriver() {
    configure("spark.firesteel.deploy.launchTimeout", "10s");
    worker("a", 2, 2048);
    application("driver", sized(1, 1024, 2));
    connected("driver", 0);
    pass(11);

    assertThat(numbersOn("a")).containsExactly(0, 2);
    assertThat(status("driver").losses().get(0).reason()).contains("spark.driver.host");
  }

  @Test
  void dropsASilentDriverAndTellsItIfItComesBack() {
    configure("spark.firesteel.deploy.applicationTimeout", "20s");
    worker("a", 1, 1024);
    application("driver", sized(1, 1024, 1));
    pass(21);
    connected("driver", 0);

    assertThat(numbersOn("a")).isEmpty();
    assertThat(failure("driver")).contains("applicationTimeout");
  }

  @Test
  void oneDriverCannotEndAnothersApplication() {
    worker("a", 1, 1024);
    application("driver", sized(1, 1024, 1));
    send("other", new UnregisterApplication(id("driver"), FINISHED));

    assertThat(numbersOn("a")).containsExactly(0);
  }

  @Test
  void aMessageThatNothingHandlesIsAnError() {
    assertThatIllegalStateException()
        .isThrownBy(() -> master.receive(new MasterMessage.BoundPortsRequest(), "client", now))
        .withMessageContaining("BoundPortsRequest");
  }
}
