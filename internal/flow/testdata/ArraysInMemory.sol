pragma solidity ^0.8.24;

struct Leg { address token; uint256 amount; }
struct Trade { Leg give; Leg take; }

contract ArraysInMemory {
    address token;
    uint256 total;

    function elementsKeepTheirValues(address given) external {
        address[] memory path = new address[](2);
        path[0] = given;
        path[1] = token;
        path[path.length - 1].call("");
        path[0].call("");
    }

    function unknownIndexHidesEarlierElements(uint256 i) external {
        uint256[] memory amounts = new uint256[](2);
        amounts[0] = 1;
        amounts[i] = 2;
        total = amounts[0];
    }

    function earlierRoundMayOverwrite(uint256 n) external {
        uint256[] memory amounts = new uint256[](2);
        amounts[0] = 1;
        for (uint256 i; i < n; ++i) {
            total = amounts[0];
            amounts[0] = i;
        }
    }

    function fieldsOfAnElement(uint256 i, uint256 n) external {
        Leg[] memory legs = new Leg[](n);
        legs[i].token = token;
        legs[i].amount = n;
        legs[i].token.call("");
    }

    function lengthOutlastsALoop(uint256[] calldata given) external {
        uint256[] memory amounts = new uint256[](given.length);
        for (uint256 i; i < given.length; ++i) amounts[i] = i;
        total = amounts.length;
    }

    function assemblyShortensIt(uint256 n) external {
        uint256[] memory amounts = new uint256[](9);
        assembly { mstore(amounts, n) }
        total = amounts.length;
    }

    function aliasOfAField(Trade memory trade) external {
        Leg memory leg = trade.take;
        leg.token = token;
        leg.amount = 1;
        trade.take.token.call("");
        total = trade.take.amount;
    }

    function aliasOfAnElement(Leg[] memory legs, uint256 i) external {
        Leg memory leg = legs[i];
        leg.amount = 1;
        total = legs[i].amount;
    }

    function aliasEndsWhenReassigned(Trade memory trade) external {
        Leg memory leg = trade.take;
        leg = trade.give;
        leg.amount = 1;
        total = trade.take.amount;
    }
}
