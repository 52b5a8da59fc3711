pragma solidity ^0.8.24;

struct Order { address maker; uint256 amount; }

library Fees {
    struct Layout { uint256 rate; address admin; }
    bytes32 constant SLOT = keccak256("fees");
    function layout() internal pure returns (Layout storage l) { bytes32 slot = SLOT; assembly { l.slot := slot } }
    function locked() internal view returns (uint256 word) { bytes32 slot = SLOT; assembly { word := tload(slot) } }
}

library Roles {
    struct Layout { address admin; bool open; }
    bytes32 constant SLOT = keccak256("roles");
    function layout() internal pure returns (Layout storage l) { bytes32 slot = SLOT; assembly { l.slot := slot } }
    function locked() internal view returns (uint256 word) { bytes32 slot = SLOT; assembly { word := tload(slot) } }
}

contract Pointers {
    mapping(uint256 => Order) bids;
    mapping(uint256 => Order) asks;
    bytes route;

    function eitherVariable(bool buys, uint256 id, uint256 n) external {
        Order storage order = buys ? bids[id] : asks[id];
        require(order.maker == msg.sender);
        order.amount -= n;
    }

    function assignedInEachArm(bool buys, uint256 id) external {
        mapping(uint256 => Order) storage book;
        if (buys) book = bids;
        else book = asks;
        delete book[id];
    }

    function copyOfEither(bool buys, uint256 id) external {
        Order memory order = buys ? bids[id] : asks[id];
        order.maker.call("");
    }

    function memoryOrStorage(bytes memory data) external { msg.sender.call(data.length > 0 ? data : route); }

    function structsOfOneNameDiffer(bool fees) external view returns (address) {
        return fees ? Fees.layout().admin : Roles.layout().admin;
    }

    function constantsOfOneNameDiffer(bool fees) external view returns (uint256) { return fees ? Fees.locked() : Roles.locked(); }
}
