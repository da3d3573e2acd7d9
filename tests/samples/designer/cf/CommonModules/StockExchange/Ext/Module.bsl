// Sends stock balances to the web shop.

#Region Public

// Describes the balance of one product.
//
// Parameters:
//  Product - CatalogRef.Товары - the product to describe.
//  Warehouse - CatalogRef.Склады - the session's warehouse when omitted.
//
// Returns:
//  XDTODataObject - a Balance of the package ОбменОстатками.
//
Function ProductBalance(Product, Val Warehouse = Undefined) Export

	Balance = XDTOFactory.Create(XDTOFactory.Type("http://example.org/stock", "Balance"));
	Balance.SKU = Product.Артикул;
	Balance.Quantity = СкладСервер.ОстатокТовара(Product, Warehouse);
	Return Balance;

EndFunction

// Writes an XDTO object as JSON.
//
// Parameters:
//  Value - XDTODataObject - the object to write.
//
// Returns:
//  String - the JSON text.
//
Function ToJSON(Value) Export

	Writer = New JSONWriter;
	Writer.SetString();
	XDTOFactory.WriteJSON(Writer, Value);
	Return Writer.Close();

EndFunction

#EndRegion

#Region Internal

// The method of the scheduled job ВыгрузкаОстатков.
Procedure ExportBalances() Export

	Nodes = ExchangePlans.ОбменССайтом.Select();
	While Nodes.Next() Do
		If Nodes.ThisNode Or Nodes.DeletionMark Then
			Continue;
		EndIf;

		Try
			SendChanges(Nodes.Ref);
		Except
			WriteLogEvent("Stock.Export", EventLogLevel.Error, Metadata.ExchangePlans.ОбменССайтом, Nodes.Ref,
				ErrorProcessing.DetailErrorDescription(ErrorInfo()));
		EndTry;
	EndDo;

EndProcedure

#EndRegion

#Region Private

Procedure SendChanges(Node)

	Connection = New HTTPConnection(Node.АдресСайта, , , , , 30, New OpenSSLSecureConnection);
	For Each Product In ChangedProducts(Node) Do
		Request = New HTTPRequest("/stock");
		Request.SetBodyFromString(ToJSON(ProductBalance(Product)));
		Response = Connection.Post(Request);
		If Response.StatusCode <> 200 Then
			Raise StrTemplate("The shop answered %1", Response.StatusCode);
		EndIf;
		ExchangePlans.DeleteChangeRecords(Node, Product);
	EndDo;

EndProcedure

Function ChangedProducts(Node)

	Query = New Query;
	Query.Text =
	"SELECT
	|	Changed.Ref AS Product
	|FROM
	|	Catalog.Товары.Changes AS Changed
	|WHERE
	|	Changed.Node = &Node
	|	AND Changed.Ref.Вид = VALUE(Enum.ВидыТоваров.Товар)";
	Query.SetParameter("Node", Node);
	Return Query.Execute().Unload().UnloadColumn("Product");

EndFunction

#EndRegion
