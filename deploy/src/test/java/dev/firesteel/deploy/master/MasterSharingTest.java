package dev.firesteel.deploy.master;

import static dev.firesteel.deploy.protocol.Descriptions.greedy;
import static dev.firesteel.deploy.protocol.Descriptions.sized;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.deploy.protocol.ApplicationDescription;
import dev.firesteel.deploy.protocol.Demand;
import dev.firesteel.deploy.protocol.Descriptions;
import dev.firesteel.deploy.protocol.MasterMessage.KillApplication;
import dev.firesteel.deploy.protocol.MasterMessage.KillDriver;
import dev.firesteel.deploy.protocol.MasterMessage.UnregisterApplication;
import dev.firesteel.deploy.protocol.MasterSnapshot.ApplicationPhase;
import dev.firesteel.deploy.protocol.MasterSnapshot.ApplicationSummary;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class MasterSharingTest extends MasterFixture {
  @Test
  void theDefaultLimitLeavesCoresForTheNextApplication() {
    configure("spark.deploy.defaultCores", "2");
    worker("a", 8, 8192);
    application("first", greedy(1, Optional.empty()));
    application("second", greedy(1, Optional.of(5)));

    assertThat(coresOn("a")).containsExactly(2, 5);
  }

  @Test
  void reservesEachAddressOnceAndHandsOnOneThatIsFreed() {
    worker("a", 8, 8192, "0", "1", "2");
    worker("plain", 8, 8192);
    String driver = submit(Map.of("spark.driver.resource.gpu.amount", "1"));
    application("driver", withGpus(1));
    assertThat(assignments.get("a"))
        .map(spec -> spec.resources().addressesOf("gpu"))
        .containsExactly(List.of("0"), List.of("1"), List.of("2"));

    ask(new KillDriver(driver));
    assertThat(assignments.get("a"))
        .flatMap(spec -> spec.resources().addressesOf("gpu"))
        .containsExactly("1", "2", "0");
    assertThat(assignments.get("plain")).isEmpty();
  }

  @Test
  void failsAnApplicationThatNeedsMoreGpusThanAnyWorkerHas() {
    worker("a", 8, 8192, "0");
    application("driver", withGpus(2));
    pass(30);

    assertThat(failure("driver")).contains("2 gpu", "spark.executor.resource");
  }

  @Test
  void followsTheWantedNumberAndDoesNotReplaceAReleasedExecutor() {
    worker("a", 8, 8192);
    wanted = 0;
    application("driver", sized(1, 512, 4));
    pass(40);
    assertThat(numbersOn("a")).isEmpty();

    wanted = 9;
    connected("driver");
    assertThat(numbersOn("a")).containsExactly(0, 1, 2, 3);

    wanted = 1;
    send("driver", report("driver", List.of(), List.of(1, 2), 0));
    assertThat(numbersOn("a")).containsExactly(0, 3);
  }

  @Test
  void replacesTheExecutorsOfADrainingWorkerAtOnceButKeepsThemUntilReleased() {
    worker("a", 2, 2048);
    application("driver", sized(1, 512, 1));
    worker("b", 1, 2048);
    drain("a");
    assertThat(status("driver").draining()).containsExactly(0);
    assertThat(numbersOn("a")).containsExactly(0);
    assertThat(numbersOn("b")).containsExactly(1);

    send("driver", report("driver", List.of(0), List.of(0), 0));
    submit(Map.of());
    assertThat(numbersOn("a")).isEmpty();
  }

  @Test
  void anApplicationOutwaitsTheRestartOfItsOnlyWorker() {
    worker("a", 1, 1024);
    application("driver", sized(1, 512, 1));
    record(master.disconnected("a", now));
    pass(120);
    worker("b", 1, 1024);

    assertThat(numbersOn("b")).containsExactly(1);
  }

  @Test
  void killsAnApplicationAndRetainsOnlyTheLast() {
    configure("spark.deploy.retainedApplications", "1");
    worker("a", 2, 2048);
    application("first", sized(1, 512, 1));
    application("second", sized(1, 512, 1));
    send("first", new UnregisterApplication(id("first"), FINISHED));
    ask(new KillApplication(id("second")));

    assertThat(failure("second")).contains("killed");
    assertThat(numbersOn("a")).isEmpty();
    assertThat(snapshot().completedApplications())
        .map(ApplicationSummary::state)
        .containsExactly(ApplicationPhase.KILLED);
  }

  private static ApplicationDescription withGpus(int gpus) {
    return new ApplicationDescription(
        "gpus",
        "user",
        new Demand(1, 512, Map.of("gpu", gpus)),
        false,
        Optional.empty(),
        Descriptions.LAUNCH);
  }
}
