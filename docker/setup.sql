-- The service "setup" runs this in Serai, perhaps more than once.
CREATE SOURCE IF NOT EXISTS shop TYPE postgres WITH (
  url = 'jdbc:postgresql://postgres/shop', username = 'postgres', password = '{{env:SHOP_PASSWORD}}');
SYNC shop;

CREATE MATERIALIZED VIEW IF NOT EXISTS revenue AS
  SELECT region, count(*) AS orders, sum(amount) AS amount
  FROM shop.orders JOIN shop.customer ON customer.id = customer_id
  GROUP BY region;
