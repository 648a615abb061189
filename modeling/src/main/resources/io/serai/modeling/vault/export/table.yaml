        - setVariables:
            variables:
              - { name: table, constant: "<NUMBER>" }
              - { name: name, constant: <NAME> }
              - { name: count, constant: <COUNT> }
              - { name: last, constant: <LAST> }
              - { name: read, constant: <READ> }
              - { name: write, constant: <WRITE> }
        - to: direct:<ID>-table
