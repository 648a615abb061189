package io.serai.routes.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.core.fence.Term;
import io.serai.routes.feed.Outlook;
import io.serai.routes.option.Options;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:h2:mem:shop;USER=sa;PASSWORD=s3cret",
        "jdbc:h2:~/shop;CIPHER=AES;PASSWORD=file s3cret",
        "jdbc:mariadb://host/shop?user=me&password=p@s3cret",
        "jdbc:mariadb://host/shop?password=s3cret@s3cret&trustStorePassword=s3cret",
        "jdbc:mysql://me:s3cret@host/shop",
        "jdbc:mysql://me:s3cret=s3cret@host/shop",
        "jdbc:mysql://(host=a,password=s3cret)/shop",
        "jdbc:mysql://address=(host=a)(password=s3cret)/shop",
        "jdbc:oracle:thin:scott/s3cret@//host:1521/shop",
        "jdbc:oracle:thin:scott/\"s3cret@s3cret\"@host:1521:shop",
        "jdbc:oracle:thin:scott/s3cret@(DESCRIPTION=(ADDRESS=(HOST=a)))",
        "jdbc:oracle:oci:scott/s3cret",
        "jdbc:sqlserver://host;user=me;password={a;user=s3cret}",
        "jdbc:sqlserver://host;accessToken=s3cret;Pwd = s3cret",
        "jdbc:teradata://host/USER=me,PASSWORD=s3cret,s3cret",
        "jdbc:teradata://host/PASSWORD='a,USER=s3cret'",
        "jdbc:teradata://host/LOGDATA=me@@s3cret",
        "jdbc:db2://host:50000/shop:password=s3cret;",
        "jdbc:informix-sqli://host:9088/shop:user=me:password=s3cret",
        "jdbc:other:host?unheardOf=s3cret",
        "host=a password=s3cret"
      })
  void noSecretIsShown(String url) {
    assertThat(DatabaseUrl.redact(url)).doesNotContain("s3cret");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:h2:tcp://localhost:9092/~/shop;MODE=PostgreSQL",
        "jdbc:mariadb://a:3306,b:3306/shop?sslMode=disable&password=********&user=me",
        "jdbc:oracle:thin:@//host:1521/shop",
        "jdbc:oracle:thin:@(DESCRIPTION=(ADDRESS=(HOST=a)(PORT=1521)))",
        "jdbc:sqlserver://host\\one:1433;databaseName=shop;encrypt=true",
        "jdbc:teradata://host/DATABASE=shop,PASSWORD=********",
        "jdbc:db2://host:50000/shop:user=me;"
      })
  void whatIsNoSecretIsShown(String url) {
    assertThat(DatabaseUrl.redact(url.replace(Options.MASK, "s3cret"))).isEqualTo(url);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:h2:mem:shop;INIT=SELECT 1",
        "jdbc:h2:mem:shop;I\\NIT=SELECT 1",
        "jdbc:h2:mem:shop;MODE=MySQL\\;SELECT 1",
        "jdbc:mariadb://127.0.0.1/shop?allowLocalInfile=true",
        "jdbc:mariadb://127.0.0.1/shop?allowLocalInfile",
        "jdbc:mariadb://127.0.0.1/shop?password=s3cret&socketFactory=a.B",
        "jdbc:mysql://127.0.0.1/shop?allowLoadLocalInfileInPath=/",
        "jdbc:mysql://127.0.0.1/shop?%61utoDeserialize=true",
        "jdbc:postgresql://127.0.0.1/shop?sslfactory=a.B",
        "jdbc:sqlserver://127.0.0.1;trustManagerClass=a.B"
      })
  void parametersThatRunCodeOrReadFilesAreRefused(String url) {
    assertThatThrownBy(() -> at(url))
        .hasMessageContaining("run code")
        .hasMessageNotContaining("s3cret");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1;MODE=Oracle",
        "jdbc:mariadb://127.0.0.1/shop?allowLocalInfile=false",
        "jdbc:mariadb://127.0.0.1/class?sslMode=trust",
        "jdbc:postgresql://127.0.0.1/shop?sslfactory=org.postgresql.ssl.NonValidatingFactory"
      })
  void harmlessOnesAreTaken(String url) {
    assertThat(at(url).vendor()).isNotEqualTo(Vendor.OTHER);
  }

  @Test
  void aDriversMessageLosesItsSecrets() {
    String url = "jdbc:sqlserver://127.0.0.1;password={in;url}";
    SQLException failure = new SQLException("bad " + url + " near {in;url} and given-one");
    assertThat(at(url).explain(new IllegalStateException(failure)))
        .hasMessage(
            "source \"shop\" failed: bad jdbc:sqlserver://127.0.0.1;password=******** near ******** and ********")
        .hasNoCause();
  }

  @ParameterizedTest
  @CsvSource({
    "jdbc:h2:mem:a, HYT00, 50200, BUSY",
    "jdbc:h2:mem:a, 90067, 90067, UNREACHABLE",
    "jdbc:mariadb://127.0.0.1/a, HY000, 1205, BUSY",
    "jdbc:mariadb://127.0.0.1/a, 08004, 1040, UNREACHABLE",
    "jdbc:mariadb://127.0.0.1/a, 28000, 1045, NEEDS_A_PERSON",
    "jdbc:oracle:thin:@127.0.0.1, 72000, 1466, BUSY",
    "jdbc:sqlserver://127.0.0.1, 08S01, 0, UNREACHABLE",
    "jdbc:other:a, , 0, NEEDS_A_PERSON"
  })
  void aRefusalSaysWhetherWaitingHelps(String url, String state, int code, Outlook outlook) {
    assertThat(Outlook.of(at(url).explain(new SQLException("no", state, code)))).isEqualTo(outlook);
  }

  private static Database at(String url) {
    Options options = new Options("a source", Map.of("url", url, "password", "given-one"));
    return Database.of(
        "source \"shop\"", options, Path.of("unused"), new Succession("id", Term.ALONE));
  }
}
