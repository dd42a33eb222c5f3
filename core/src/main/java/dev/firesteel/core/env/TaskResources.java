package dev.firesteel.core.env;

import dev.firesteel.common.ByteUnit;
import dev.firesteel.common.Internal;
import dev.firesteel.common.Public;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;
import org.apache.spark.resource.ResourceInformation;

/** What a task needs of its executor. */
@Public
public final class TaskResources {
  public static final Setting<Double> TASK_CPUS =
      Setting.decimal("spark.task.cpus", 1)
          .describedAs("How many of an executor's cores one task takes.");
  public static final Setting<Long> EXECUTOR_MEMORY =
      Setting.size("spark.executor.memory", "1g", ByteUnit.MiB)
          .describedAs("The heap of each executor's JVM.");
  public static final Setting<Optional<Integer>> EXECUTOR_CORES =
      Setting.optionalInteger("spark.executor.cores")
          .atLeast(1)
          .describedAs(
              "The cores of each executor. If unset, a Worker runs one executor with all its free cores.");

  static final Setting<Optional<String>> TASK_AMOUNT =
      Setting.optionalString("spark.task.resource.<NAME>.amount")
          .describedAs(
              "How many addresses of a custom resource a task takes: a whole number, or a fraction such as 0.25 to share one.");

  /** Makes up for decimal fractions that a double cannot hold. */
  private static final double ROUNDING = 1e-9;

  private TaskResources() {}

  /**
   * How many tasks an executor with so many cores runs at once: what its scarcest resource allows.
   */
  public static int slots(Settings settings, int cores) {
    long slots = slotsForCores(settings, cores);
    for (Map.Entry<String, Double> need : taskAmounts(settings).entrySet()) {
      long addresses = executorAmount(settings, need.getKey());
      double amount = need.getValue();
      slots =
          Math.min(
              slots,
              amount < 1 ? addresses * (int) (1 / amount + ROUNDING) : addresses / (long) amount);
    }
    return (int) slots;
  }

  /** The addresses that go with one of an executor's slots. Shared ones are dealt out in turn. */
  @Internal
  public static Map<String, ResourceInformation> shareOf(
      Settings settings, Map<String, List<String>> resources, int slot) {
    Map<String, List<String>> share = new TreeMap<>();
    for (Map.Entry<String, Double> need : taskAmounts(settings).entrySet()) {
      int count = (int) Math.ceil(need.getValue());
      int first = slot * count % executorAmount(settings, need.getKey());
      share.put(
          need.getKey(),
          Objects.requireNonNull(resources.get(need.getKey())).subList(first, first + count));
    }
    return CustomResources.describe(share);
  }

  private static int executorAmount(Settings settings, String name) {
    return CustomResources.amounts(settings, CustomResources.Component.EXECUTOR)
        .getOrDefault(name, 0);
  }

  private static Map<String, Double> taskAmounts(Settings settings) {
    Map<String, Double> amounts = new TreeMap<>();
    for (String name : CustomResources.namesUnder(settings, "spark.task.resource.")) {
      String key = TASK_AMOUNT.key().replace("<NAME>", name);
      double amount = settings.get(Setting.decimal(key, 0));
      if (!(amount >= 0) || (amount > 1 && amount % 1 != 0)) {
        throw new IllegalArgumentException(
            key + " must be a whole number, or a fraction between 0 and 1, but is " + amount + ".");
      }
      if (amount > 0) {
        amounts.put(name, amount);
      }
    }
    return amounts;
  }

  private static int slotsForCores(Settings settings, int cores) {
    double cpus = settings.get(TASK_CPUS);
    if (!(cpus > 0)) {
      throw new IllegalArgumentException(
          TASK_CPUS.key() + " must be above 0, but is " + cpus + ".");
    }
    return (int) (cores / cpus + ROUNDING);
  }

  /** Throws a {@code SparkException}, undeclared, if such an executor could never run a task. */
  public static void checkResourcesPerTask(Settings settings, int executorCores) {
    if (slotsForCores(settings, executorCores) < 1) {
      throw refusal(
          "The number of cores per executor (="
              + executorCores
              + ") has to be >= the number of cpus per task = "
              + settings.raw(TASK_CPUS.key()).orElse("1")
              + ". Lower spark.task.cpus, or give executors more cores.");
    }
    Map<String, Integer> offered =
        CustomResources.amounts(settings, CustomResources.Component.EXECUTOR);
    Map<String, Double> needed = taskAmounts(settings);
    Set<String> missing = new TreeSet<>(needed.keySet());
    missing.removeAll(offered.keySet());
    if (!missing.isEmpty()) {
      throw refusal(
          "No executor resource configs were specified for the following task configs: "
              + String.join(",", missing)
              + ". Set spark.executor.resource.NAME.amount for each.");
    }
    for (Map.Entry<String, Double> need : needed.entrySet()) {
      int amount = offered.getOrDefault(need.getKey(), 0);
      if (amount < need.getValue()) {
        throw refusal(
            "The executor resource: "
                + need.getKey()
                + ", amount: "
                + amount
                + " needs to be >= the task resource request amount of "
                + need.getValue()
                + ". Raise the one or lower the other.");
      }
    }
  }

  static RuntimeException refusal(String message) {
    return ExceptionUtils.asRuntimeException(new SparkException(message));
  }
}
