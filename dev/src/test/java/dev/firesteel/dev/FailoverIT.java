package dev.firesteel.dev;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.firesteel.dev.Command.Outcome;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code dev/bin/failover-check} wherever network namespaces can be made. */
@Tag("slow")
class FailoverIT {
  private static final int CANNOT_RUN_HERE = 77;

  @Test
  @Timeout(300)
  void aJobOutlivesItsLeaderAndACutLink(@TempDir Path scratch) throws Exception {
    Outcome outcome =
        new Command(scratch, Project.ROOT.resolve("dev/bin/failover-check"))
            .with("--no-build")
            .run();

    assumeFalse(outcome.exitCode() == CANNOT_RUN_HERE, outcome.err());
    assertThat(outcome.lines()).last().asString().endsWith("PASSED");
  }
}
