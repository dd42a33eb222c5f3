package dev.firesteel.core.scheduler.events;

import static dev.firesteel.core.scheduler.events.Events.completed;
import static dev.firesteel.core.scheduler.events.Events.stage;
import static dev.firesteel.core.scheduler.events.Events.submitted;
import static dev.firesteel.core.scheduler.events.Events.taskEnded;
import static dev.firesteel.core.scheduler.events.Events.taskStarted;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Clock;
import dev.firesteel.common.Settings;
import dev.firesteel.core.scheduler.SchedulerEvent.Ending;
import dev.firesteel.core.scheduler.StageAttempt;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class ConsoleProgressBarTest implements Clock {
  private final StatusStore store = new StatusStore(Settings.empty());
  private final ByteArrayOutputStream terminal = new ByteArrayOutputStream();
  private final ConsoleProgressBar bar =
      new ConsoleProgressBar(store, new PrintStream(terminal, false, UTF_8), this);
  private long now = Events.START;

  @Test
  void showsAStageOnlyOnceItTakesAWhileAndErasesItAfterwards() {
    StageAttempt stage = stage(3, 4);
    store.apply(submitted(stage));
    store.apply(taskStarted(stage));
    store.apply(taskStarted(stage));
    store.apply(taskEnded(stage, Ending.SUCCESS));
    assertThat(drawn()).isEmpty();

    now += 500;
    assertThat(drawn())
        .isEqualTo("[Stage 3:" + "=".repeat(14) + ">" + " ".repeat(43) + "(1 + 1) / 4]\r");
    assertThat(drawn()).isEmpty();

    store.apply(completed(stage));
    assertThat(drawn()).isEqualTo(" ".repeat(79) + "\r");
  }

  @Test
  void fitsSeveralStagesOnOneLine() {
    for (int id = 0; id < 5; id++) {
      store.apply(submitted(stage(id, 1_000_000)));
    }
    now += 500;

    assertThat(drawn()).contains("[Stage 0:", "[Stage 1:").hasSizeLessThanOrEqualTo(80);
  }

  private String drawn() {
    terminal.reset();
    bar.refresh();
    return terminal.toString(UTF_8);
  }

  @Override
  public long millis() {
    return now;
  }

  @Override
  public long nanos() {
    return now * 1_000_000;
  }
}
