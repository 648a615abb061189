package io.serai.warehouse.repository;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.openlineage.client.OpenLineage;
import io.serai.warehouse.WarehouseFixture;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Reads the events with the classes that OpenLineage generates from its specification. */
class OpenLineageTest extends WarehouseFixture {
  private static final ObjectMapper MAPPER =
      new ObjectMapper()
          .registerModule(new SimpleModule().addDeserializer(ZonedDateTime.class, new Times()));

  private static final class Times extends JsonDeserializer<ZonedDateTime> {
    @Override
    public ZonedDateTime deserialize(JsonParser in, DeserializationContext context)
        throws IOException {
      return ZonedDateTime.parse(in.getText());
    }
  }

  private OpenLineage.RunEvent onlyEvent() throws IOException {
    List<String> events = rows("SHOW OPENLINEAGE");
    assertThat(events).hasSize(1);
    return MAPPER.readValue(events.get(0), OpenLineage.RunEvent.class);
  }

  private static List<String> spell(List<OpenLineage.InputField> inputs) {
    return inputs.stream()
        .flatMap(
            input ->
                input.getTransformations().stream()
                    .map(
                        it ->
                            String.join(
                                " ",
                                input.getName(),
                                input.getField(),
                                it.getType(),
                                it.getSubtype())))
        .toList();
  }

  @Test
  void aViewIsARunWithItsSchemaAndColumnLineage() throws IOException {
    run(
        "CREATE TABLE o (region text, net int, state text)",
        "CREATE VIEW v AS SELECT region, sum(net) total FROM o WHERE state = 'paid' GROUP BY 1",
        "COMMENT ON COLUMN v.total IS 'Before \"tax\"'");
    OpenLineage.RunEvent event = onlyEvent();
    OpenLineage spec = new OpenLineage(event.getProducer());
    assertThat(event.getProducer().isAbsolute()).isTrue();
    assertThat(event.getSchemaURL()).isEqualTo(spec.newRunEventBuilder().build().getSchemaURL());
    assertThat(event.getEventType()).isEqualTo(OpenLineage.RunEvent.EventType.COMPLETE);
    assertThat(event.getEventTime().toInstant())
        .isEqualTo(
            run("SELECT max(valid_from) FROM repository.attribute_history")
                .value(OffsetDateTime.class)
                .toInstant());
    assertThat(event.getJob().getName()).isEqualTo("public.v");
    assertThat(event.getJob().getFacets().getSql().getQuery()).contains("sum(");
    assertThat(event.getInputs())
        .extracting(OpenLineage.InputDataset::getName)
        .containsExactly("public.o");

    OpenLineage.DatasetFacets facets = event.getOutputs().get(0).getFacets();
    assertThat(facets.getSchema().getFields())
        .extracting(it -> it.getName() + " " + it.getType() + " " + it.getDescription())
        .containsExactly("region text null", "total bigint Before \"tax\"");
    OpenLineage.ColumnLineageDatasetFacet lineage = facets.getColumnLineage();
    assertThat(lineage.get_schemaURL())
        .isEqualTo(spec.newColumnLineageDatasetFacetBuilder().build().get_schemaURL());
    var fields = lineage.getFields().getAdditionalProperties();
    assertThat(spell(fields.get("region").getInputFields()))
        .containsExactly("public.o region DIRECT IDENTITY");
    assertThat(spell(fields.get("total").getInputFields()))
        .containsExactly("public.o net DIRECT TRANSFORMATION");
    assertThat(spell(lineage.getDataset()))
        .containsExactly("public.o region INDIRECT GROUP_BY", "public.o state INDIRECT FILTER");

    restart();
    assertThat(onlyEvent().getRun().getRunId()).isEqualTo(event.getRun().getRunId());
    run("ALTER TABLE o RENAME net TO amount");
    assertThat(onlyEvent().getRun().getRunId()).isNotEqualTo(event.getRun().getRunId());
  }
}
