package dev.firesteel.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import org.apache.hadoop.fs.ChecksumException;
import org.junit.jupiter.api.Test;

class ReadFailuresTest {
  @Test
  void onlyBadBytesAreDamage() {
    assertThat(ReadFailures.isDamage(new EOFException())).isTrue();
    assertThat(ReadFailures.isDamage(new ChecksumException("differs", 0))).isTrue();
    assertThat(ReadFailures.isDamage(new UnknownHostException())).isFalse();
    assertThat(ReadFailures.isDamage(new IOException(new UnknownHostException()))).isFalse();
    assertThat(ReadFailures.isDamage(new IOException(new SQLException()))).isFalse();
  }

  @Test
  void aFileThatMayNotBeReadIsNeitherMissingNorDamaged() {
    IOException denied = new FileNotFoundException("/a (Permission denied)");

    assertThat(ReadFailures.isMissingFile(denied)).isFalse();
    assertThat(ReadFailures.isDamage(denied)).isFalse();
  }
}
