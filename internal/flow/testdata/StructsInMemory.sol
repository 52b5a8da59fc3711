pragma solidity ^0.8.24;

contract StructsInMemory {
    struct Market {
        address token;
        uint256 debt;
    }

    struct Locals {
        Market market;
        uint256 fee;
    }

    Market market;

    function fieldThatABranchLeaves(uint256 amount) external {
        Market memory copy = market;
        if (amount > 0) copy.debt = amount;
        copy.token.call("");
        market.debt = copy.debt;
    }

    function fieldOfAnInnerStruct(uint256 amount) external {
        Locals memory locals;
        locals.market = market;
        if (amount > 0) locals.market.debt = amount;
        locals.fee = 1;
        locals.market.token.call("");
    }
}
