package dev.firesteel.yarn.master;

import dev.firesteel.common.LogTail;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.api.records.ContainerStatus;

/** Reads what YARN says of a container that has ended. */
final class ExitStatuses {
  private static final int LONGEST_DETAIL = 4096;

  /** A NodeManager's diagnostics have the end of the container's stderr after these words. */
  private static final String STDERR_HEADING = "bytes of stderr :";

  private ExitStatuses() {}

  static ContainerExit explain(ContainerStatus status) {
    return explain(status.getExitStatus(), Objects.toString(status.getDiagnostics(), ""));
  }

  static ContainerExit explain(int status, String diagnostics) {
    int heading = diagnostics.lastIndexOf(STDERR_HEADING);
    String rest =
        heading < 0 ? diagnostics : diagnostics.substring(heading + STDERR_HEADING.length());
    String detail =
        (heading < 0 ? " " : LogTail.FOLLOWS) + StringUtils.right(rest.strip(), LONGEST_DETAIL);
    return switch (status) {
      case ContainerExitStatus.PREEMPTED, ContainerExitStatus.KILLED_BY_CONTAINER_SCHEDULER ->
          new ContainerExit("was pre-empted.", false);
      case ContainerExitStatus.ABORTED,
          ContainerExitStatus.DISKS_FAILED,
          ContainerExitStatus.KILLED_BY_RESOURCEMANAGER ->
          new ContainerExit("was taken away by YARN." + detail, false);
      case ContainerExitStatus.KILLED_EXCEEDED_PMEM, ContainerExitStatus.KILLED_EXCEEDED_VMEM ->
          new ContainerExit(
              "was killed for using too much memory. Raise spark.executor.memoryOverhead. "
                  + diagnostics.lines().findFirst().orElse(""),
              true);
      default -> new ContainerExit("exited with status " + status + "." + detail, true);
    };
  }
}
