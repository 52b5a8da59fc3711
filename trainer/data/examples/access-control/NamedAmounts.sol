pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
    function mint(address to, uint256 amount) external;
}
interface IRisk { function allow(address who, uint256 amount) external; }

contract Orchard {
    IERC20 fruit;
    mapping(address => uint256) planted;
    mapping(address => uint256) earned;

    function plant(uint256 amount) external { fruit.transferFrom(msg.sender, address(this), amount); planted[msg.sender] += amount; }
    function pick(uint256 amount) external { earned[msg.sender] -= amount; fruit.transfer(msg.sender, amount); }
    function uproot(uint256 amount) external {
        planted[msg.sender] -= amount;
        fruit.transfer(msg.sender, amount);
    }

    function pickAny(uint256 amount) external { require(planted[msg.sender] > 0); fruit.transfer(msg.sender, amount); } // want access-control
    function uprootAny(uint256 amount) external { // want access-control
        require(planted[msg.sender] != 0);
        delete planted[msg.sender];
        fruit.transfer(msg.sender, amount);
    }
    function plantAtRate(uint256 amount, uint256 rate) external {
        fruit.transferFrom(msg.sender, address(this), amount);
        earned[msg.sender] += amount * rate / 10_000; // want access-control
    }
    function plantOrNot(uint256 amount, bool fromWallet) external {
        if (fromWallet) fruit.transferFrom(msg.sender, address(this), amount);
        planted[msg.sender] += amount; // want access-control
    }
    function plantAtCappedRate(uint256 amount, uint256 rate) external {
        require(rate <= 500);
        fruit.transferFrom(msg.sender, address(this), amount);
        earned[msg.sender] += amount * rate / 10_000;
    }
}

contract Kiosk {
    address owner = msg.sender;
    IERC20 cash;
    IERC20 goods;
    uint256 price;

    function setPrice(uint256 next) external { require(msg.sender == owner); price = next; }
    function buy(uint256 paid) external { cash.transferFrom(msg.sender, address(this), paid); goods.transfer(msg.sender, paid / price); }
    function buyExactly(uint256 paid, uint256 wanted) external {
        require(wanted * price <= paid);
        cash.transferFrom(msg.sender, address(this), paid);
        goods.transfer(msg.sender, wanted);
    }

    function buyNamed(uint256 paid, uint256 wanted) external {
        cash.transferFrom(msg.sender, address(this), paid);
        goods.transfer(msg.sender, wanted); // want access-control
    }
    function buyWithEther(uint256 wanted) external payable {
        require(msg.value >= price);
        goods.transfer(msg.sender, wanted); // want access-control
    }
    function sellAt(uint256 amount, uint256 quote) external {
        goods.transferFrom(msg.sender, address(this), amount);
        cash.transfer(msg.sender, amount * quote / 1e18); // want access-control
    }
}

contract Foundry {
    address owner = msg.sender;
    IERC20 ore;
    IERC20 ingot;

    function setOre(IERC20 next) external { require(msg.sender == owner); ore = next; }
    function smelt(uint256 amount) external { ore.transferFrom(msg.sender, owner, amount); ingot.mint(msg.sender, amount); }
    function smeltNamed(uint256 amount, uint256 yield) external {
        ore.transferFrom(msg.sender, owner, amount);
        ingot.mint(msg.sender, yield); // want access-control
    }
    function cast(address to, uint256 amount) external { ingot.mint(to, amount); } // want access-control
}

contract Counter {
    address owner = msg.sender;
    bool closed;
    mapping(address => uint256) credit;

    function close() external { require(msg.sender == owner); closed = true; }
    function take(uint256 amount) external { credit[msg.sender] -= amount; payable(msg.sender).transfer(amount); }
    function pay(uint256 amount) external payable { require(msg.value == amount); credit[msg.sender] += amount; }
    function paySomething(uint256 amount) external payable { require(msg.value > 0); credit[msg.sender] += amount; } // want access-control
}

contract Prizes {
    IERC20 prize;
    mapping(address => uint256) taken;
    mapping(uint256 => bool) usedTickets;

    constructor(IERC20 token) { prize = token; }
    function collect(uint256 amount) external { taken[msg.sender] += amount; prize.transfer(msg.sender, amount); } // want access-control
    function collectTicket(uint256 ticket, uint256 amount) external {
        require(!usedTickets[ticket]);
        usedTickets[ticket] = true;
        prize.transfer(msg.sender, amount); // want access-control
    }
}

contract Purse {
    IERC20 coin;

    constructor(IERC20 token) { coin = token; }
    function give(address to, uint256 amount) external { coin.transfer(to, amount); } // want access-control
}

contract Payroll {
    address owner = msg.sender;
    IERC20 wage;

    function setWage(IERC20 next) external { require(msg.sender == owner); wage = next; }
    function pay(address to, uint256 amount) external { wage.transfer(to, amount); } // want access-control
}

contract Grants {
    struct Grant { uint256 total; uint256 start; }
    address owner = msg.sender;
    IERC20 coin;
    mapping(address => Grant[]) grants;
    mapping(address => uint256) allotted;
    mapping(address => uint256) wishes;

    function allot(address who, uint256 amount) external { require(msg.sender == owner); allotted[who] = amount; }
    function draw() external { uint256 amount = allotted[msg.sender]; allotted[msg.sender] = 0; coin.transfer(msg.sender, amount); }
    function release(uint256 index) external {
        Grant memory grant = grants[msg.sender][index];
        require(block.timestamp > grant.start);
        delete grants[msg.sender][index];
        coin.transfer(msg.sender, grant.total);
    }
    function wish(uint256 amount) external { wishes[msg.sender] = amount; }

    function addGrant(address who, uint256 total) external { grants[who].push(Grant(total, block.timestamp)); } // want access-control
    function allotMine(uint256 amount) external { allotted[msg.sender] = amount; } // want access-control
    function allotFirst(address who, uint256 amount) external { require(allotted[who] == 0); allotted[who] = amount; } // want access-control
}

// Every loan is limited, here or by the risk engine.
contract Pawnshop {
    IERC20 coin;
    IRisk risk;
    mapping(address => uint256) pledged;
    mapping(address => uint256) debt;

    function pledge() external payable { pledged[msg.sender] += msg.value; }
    function repay(uint256 amount) external { coin.transferFrom(msg.sender, address(this), amount); debt[msg.sender] -= amount; }
    function borrow(uint256 amount) external {
        debt[msg.sender] += amount;
        coin.transfer(msg.sender, amount);
        require(debt[msg.sender] * 2 <= pledged[msg.sender]);
    }
    function borrowIfAllowed(uint256 amount) external { risk.allow(msg.sender, amount); coin.transfer(msg.sender, amount); }
}
