package dev.firesteel.core.driver;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.io.FileSystem;
import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.core.scheduler.PoolSpec;
import dev.firesteel.core.scheduler.SchedulingMode;
import dev.firesteel.core.scheduler.TaskSchedulerImpl;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Finds the fair scheduler's pools. The XML parser loads only if there is a file. */
final class PoolFile {
  static final Setting<Optional<String>> FILE =
      Setting.optionalString("spark.scheduler.allocation.file")
          .describedAs(
              "The FAIR scheduler's pools, as a path or a URL. If unset, fairscheduler.xml on the class path.");

  private PoolFile() {}

  static List<PoolSpec> read(Settings settings, ClassLoader classPath) {
    if (settings.get(TaskSchedulerImpl.MODE) == SchedulingMode.FIFO) {
      return List.of();
    }
    Optional<String> given = settings.get(FILE);
    String name = given.orElse("fairscheduler.xml");

    try (InputStream xml =
        given.isPresent() ? open(name, settings) : classPath.getResourceAsStream(name)) {
      return xml == null ? List.of() : PoolParser.parse(xml, name);
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  private static InputStream open(String path, Settings settings) throws IOException {
    FileSystem files = new FileSystems(settings).forPath(path);
    return files.open(files.qualify(path), 0);
  }
}
