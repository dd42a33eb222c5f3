package dev.firesteel.kubernetes.pods;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PodStatusesTest {
  private static final KubernetesSerialization YAML = new KubernetesSerialization();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          phase: Pending | STARTING | waits for the scheduler
          conditions: [{type: PodScheduled, status: "False", message: Insufficient cpu}] | NO_ROOM | Insufficient cpu.
          containerStatuses: [{name: jvm, image: x, state: {waiting: {reason: ErrImagePull}}}] | STUCK | cannot pull the image x
          containerStatuses: [{name: jvm, state: {waiting: {reason: InvalidImageName}}}] | HOPELESS | InvalidImageName
          initContainerStatuses: [{name: i, state: {waiting: {reason: CreateContainerConfigError, message: no key}}}] | STUCK | no key
          containerStatuses: [{name: jvm, state: {running: {}}}, {name: proxy, state: {terminated: {exitCode: 1}}}] | Running | isReady=true
          phase: Running, containerStatuses: [{name: jvm, state: {terminated: {exitCode: 3, message: Boom}}}] | isOwnDoing=true, exitCode=3 | Boom
          containerStatuses: [{name: jvm, state: {terminated: {exitCode: 137, reason: OOMKilled}}}] | isOwnDoing=true | spark.executor.memoryOverhead
          phase: Failed, initContainerStatuses: [{name: i, state: {terminated: {exitCode: 2}}}] | exitCode=2 | init container i
          conditions: [{type: DisruptionTarget, status: "True", reason: PreemptionByScheduler}] | Leaving | PreemptionByScheduler
          phase: Failed, reason: Evicted, message: The node was low on resource | isOwnDoing=false | low on resource
          phase: Failed, reason: OutOfcpu | isOwnDoing=false | OutOfcpu
          phase: Failed, reason: Evicted, message: Usage of EmptyDir volume exceeds the limit | isOwnDoing=true | EmptyDir
          """)
  void readsTheStatusOfTheJvmsContainer(String status, String kind, String cause) {
    String text =
        """
        metadata: {name: p, labels: {spark-role: executor}, annotations: {%s: jvm}}
        spec: {containers: [{name: proxy}, {name: jvm}]}
        status: {%s}
        """
            .formatted(PodStatuses.MAIN_CONTAINER, status);

    assertThat(PodStatuses.read(YAML.unmarshal(text, Pod.class))).asString().contains(kind, cause);
  }
}
