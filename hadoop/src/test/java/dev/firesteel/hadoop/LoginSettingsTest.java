package dev.firesteel.hadoop;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A login holds for its whole JVM, so those that succeed are in dev's {@code KerberosIT}. */
class LoginSettingsTest {
  @ParameterizedTest
  @CsvSource({
    "alice, '', '', Give both --principal and --keytab",
    "'', alice.keytab, '', Give both --principal and --keytab",
    "alice, alice.keytab, bob, Give only one of --proxy-user and --principal",
    "alice, alice.keytab, '', does not set hadoop.security.authentication to kerberos"
  })
  void refuses(String principal, String keytab, String proxyUser, String problem) {
    SparkConf conf =
        new SparkConf()
            .set("spark.kerberos.principal", principal)
            .set("spark.yarn.keytab", keytab)
            .set("spark.firesteel.proxyUser", proxyUser);

    assertThatThrownBy(() -> new JavaSparkContext("local", "test", conf))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(problem);
  }
}
