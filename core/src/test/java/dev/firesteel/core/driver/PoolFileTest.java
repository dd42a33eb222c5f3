package dev.firesteel.core.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import dev.firesteel.core.scheduler.PoolSpec;
import dev.firesteel.core.scheduler.SchedulingMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PoolFileTest {
  @TempDir Path folder;

  private List<PoolSpec> read(String xml) throws IOException {
    Path file = Files.writeString(folder.resolve("my pools.xml"), xml);
    return PoolFile.read(
        Settings.of(Map.of("spark.scheduler.mode", "fair", PoolFile.FILE.key(), file.toString())),
        getClass().getClassLoader());
  }

  @Test
  void readsPoolsAsPeopleSaveThem() throws IOException {
    assertThat(
            read(
                "\uFEFF<?xml version=\"1.0\"?>\r\n<allocations>\r\n<pool name=\"é\"><schedulingMode> fair </schedulingMode>\r\n"
                    + "<weight>2</weight><minShare>3</minShare></pool><pool name=\"odd\"><weight>0</weight></pool></allocations>"))
        .containsExactly(
            new PoolSpec("é", SchedulingMode.FAIR, 2, 3), PoolSpec.withDefaults("odd"));
  }

  @Test
  void namesAFileThatIsNotXml() {
    assertThatThrownBy(() -> read("<allocations>"))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("my pools.xml");
  }
}
