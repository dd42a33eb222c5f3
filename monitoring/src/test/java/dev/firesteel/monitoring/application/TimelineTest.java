package dev.firesteel.monitoring.application;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.core.scheduler.Locality;
import dev.firesteel.core.scheduler.StageAttempt;
import dev.firesteel.core.scheduler.StageOutline;
import dev.firesteel.core.scheduler.TaskAttempt;
import dev.firesteel.core.scheduler.TaskUsage;
import dev.firesteel.monitoring.status.TaskStatus;
import dev.firesteel.monitoring.ui.Notice;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimelineTest {
  private static final long NOW = 10_000;

  private final List<TaskStatus> tasks = new ArrayList<>();

  @Test
  void overlappingTasksGetLanesOfTheirOwnAndAStragglerStandsOut() {
    succeed("10", 0, 1000, 9000);
    succeed("10", 0, 100, 10);
    succeed("10", 100, 200, 10);
    succeed("9", 0, 100, 10);

    Timeline timeline = timeline();

    assertThat(timeline.executors()).extracting(Timeline.Band::id).containsExactly("9", "10");
    List<Timeline.Bar> bars = timeline.executors().get(1).bars();
    assertThat(bars).extracting(Timeline.Bar::tone).containsExactly("slow", "good", "good");
    assertThat(bars).extracting(Timeline.Bar::x).containsExactly(0.0, 0.0, 10.0);
    assertThat(bars).extracting(Timeline.Bar::width).containsExactly(100.0, 10.0, 10.0);
    assertThat(bars.get(1).y()).isEqualTo(bars.get(2).y()).isGreaterThan(bars.get(0).y());
    assertThat(new Skew(tasks, NOW).stragglers())
        .contains(
            new Notice(
                "1 straggler.",
                "Partition 0 took 1.0 s on executor 10, against a median of 100 ms."));
    assertThat(new Skew(tasks, NOW).ofData())
        .contains("Partition 0 read 9,000 records, against a median of 10 records in the others.");
  }

  @Test
  void aFewMillisecondsMoreAreNoSkew() {
    for (long end : List.of(1, 1, 2, 1, 60)) {
      succeed("0", 0, end, 1);
    }

    assertThat(new Skew(tasks, NOW).stragglers()).isEmpty();
  }

  @Test
  void oneOfTwoPartitionsCanBeSkewed() {
    succeed("0", 0, 50, 2000);
    assertThat(new Skew(tasks, NOW).ofData()).isEmpty();
    succeed("0", 0, 50, 3000);
    assertThat(new Skew(tasks, NOW).ofData()).isEmpty();

    tasks.remove(1);
    succeed("0", 0, 50, 90_000);
    assertThat(new Skew(tasks, NOW).ofData().orElseThrow())
        .startsWith("Partition 1 read 90,000 records");
  }

  @Test
  void drawsTheLongestOfTooManyTasks() {
    for (int i = 0; i < 3 * Timeline.MOST_BARS; i++) {
      succeed("0", i, i + 1, 1);
    }
    succeed("0", 3000, 4000, 1);

    List<Timeline.Bar> bars = timeline().executors().get(0).bars();

    assertThat(bars)
        .hasSize(Timeline.MOST_BARS)
        .last()
        .extracting(Timeline.Bar::tone)
        .isEqualTo("slow");
  }

  @Test
  void hasAFewTicksWhetherAStageTookNoTimeOrWeeks() {
    succeed("0", 0, 0, 1);
    assertThat(timeline().ticks()).hasSize(2);

    succeed("0", 0, Duration.ofDays(20).toMillis(), 1);
    assertThat(timeline().ticks()).hasSize(8);
  }

  private Timeline timeline() {
    return Timeline.of(tasks, new Skew(tasks, NOW), NOW);
  }

  private void succeed(String executor, long launch, long end, long records) {
    StageAttempt stage =
        new StageAttempt(0, 0, "stage", 1, new StageOutline(false, List.of(), "", List.of()));
    int id = tasks.size();
    tasks.add(
        new TaskStatus(
            new TaskAttempt(id, stage, id, id, 0, false, executor, "host", Locality.ANY, launch),
            TaskStatus.State.SUCCESS,
            end,
            new TaskUsage(0, 0, 0, records, 0, 0, 0, 0, 0, 0, 0, 0),
            ""));
  }
}
