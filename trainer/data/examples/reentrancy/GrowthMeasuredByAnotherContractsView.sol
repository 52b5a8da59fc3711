// SPDX-License-Identifier: MIT
pragma solidity ^0.6.12;

interface IToken {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

interface IFarmAdapter {
    function worth() external view returns (uint256);
    function absorb(address coin, uint256 amount) external;
    function accepts(address coin) external view returns (bool);
}

interface IReceipt {
    function mint(address to, uint256 amount) external;
    function totalSupply() external view returns (uint256);
}

contract SavingsDesk {
    IFarmAdapter public adapter;
    IReceipt public receipt;
    uint256 public ceiling;

    constructor(IFarmAdapter farm, IReceipt shares, uint256 most) public {
        adapter = farm;
        receipt = shares;
        ceiling = most;
    }

    function save(address[] calldata coins, uint256[] calldata amounts) external returns (uint256 gained) { // want reentrancy
        uint256 opening = adapter.worth();
        for (uint256 i = 0; i < coins.length; i++) {
            IToken(coins[i]).transferFrom(msg.sender, address(adapter), amounts[i]);
        }
        uint256 closing = adapter.worth();
        require(closing <= ceiling, "full");
        gained = closing - opening;
        receipt.mint(msg.sender, gained);
    }
}

contract SavingsBook {
    IFarmAdapter public adapter;
    mapping(address => uint256) public units;
    uint256 public allUnits;

    constructor(IFarmAdapter farm) public {
        adapter = farm;
    }

    function join(address coin, uint256 amount) external { // want reentrancy
        uint256 opening = adapter.worth();
        IToken(coin).transferFrom(msg.sender, address(adapter), amount);
        uint256 added = adapter.worth() - opening;
        uint256 issued = allUnits == 0 ? added : added * allUnits / opening;
        units[msg.sender] += issued;
        allUnits += issued;
    }
}

contract LockedSavingsBook {
    IFarmAdapter public adapter;
    mapping(address => uint256) public units;
    bool private busy;

    constructor(IFarmAdapter farm) public {
        adapter = farm;
    }

    function join(address coin, uint256 amount) external {
        require(!busy, "busy");
        busy = true;
        uint256 opening = adapter.worth();
        IToken(coin).transferFrom(msg.sender, address(adapter), amount);
        units[msg.sender] += adapter.worth() - opening;
        busy = false;
    }
}

contract CuratedSavingsBook {
    IFarmAdapter public adapter;
    mapping(address => uint256) public units;

    constructor(IFarmAdapter farm) public {
        adapter = farm;
    }

    function join(address coin, uint256 amount) external { // want reentrancy note
        require(adapter.accepts(coin), "unknown coin");
        uint256 opening = adapter.worth();
        IToken(coin).transferFrom(msg.sender, address(adapter), amount);
        units[msg.sender] += adapter.worth() - opening;
    }
}
