package org.apache.spark.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.lang.reflect.Field;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.api.java.StorageLevels;
import org.junit.jupiter.api.Test;

class StorageLevelTest {
  @Test
  void eachLevelIsWhatItsNameSays() throws ReflectiveOperationException {
    for (Field field : StorageLevels.class.getFields()) {
      String name = field.getName();
      boolean offHeap = name.equals("OFF_HEAP");
      boolean memory = name.startsWith("MEMORY");
      int copies = name.endsWith("_3") ? 3 : name.endsWith("_2") ? 2 : 1;
      StorageLevel expected =
          StorageLevels.create(
              offHeap || name.contains("DISK"),
              offHeap || memory,
              offHeap,
              memory && !name.contains("SER"),
              copies);

      assertThat(field.get(null))
          .isEqualTo(expected)
          .isSameAs(StorageLevel.fromString(name))
          .isSameAs(StorageLevel.class.getMethod(name).invoke(null));
      assertThat(SerializationUtils.roundtrip(expected))
          .isEqualTo(expected)
          .hasSameHashCodeAs(expected);
    }
  }

  @Test
  void describesItself() {
    assertThat(StorageLevel.MEMORY_AND_DISK_2())
        .hasToString("StorageLevel(disk, memory, deserialized, 2 replicas)");
    assertThat(StorageLevel.MEMORY_ONLY().description())
        .isEqualTo("Memory Deserialized 1x Replicated");
  }

  @Test
  void readsANameInAnyCaseAndRefusesOthers() {
    assertThat(StorageLevel.fromString(" disk_only ")).isEqualTo(StorageLevel.DISK_ONLY());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> StorageLevel.fromString("DISK"))
        .withMessageContaining("Invalid StorageLevel: DISK");
  }
}
