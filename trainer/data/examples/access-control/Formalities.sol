pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
    function mint(address to, uint256 amount) external;
}
interface IFeed { function price() external view returns (uint256); }
interface IOwned { function owner() external view returns (address); }
interface IFarm { function withdraw(uint256 pool, uint256 amount) external; function deposit(uint256 pool, uint256 amount) external; }
interface IItems { function transferFrom(address from, address to, uint256 id) external; }

// Each open function tests something that any attacker can satisfy.
contract Granary {
    address owner = msg.sender;
    IERC20 grain;
    IFeed feed;
    IOwned registry;
    uint256 closing;
    bool paused;
    mapping(address => bool) barred;
    mapping(address => uint256) stored;

    function configure(uint256 time, bool pause, address who) external {
        require(msg.sender == owner);
        (closing, paused, barred[who]) = (time, pause, true);
    }
    function store(uint256 amount) external { grain.transferFrom(msg.sender, address(this), amount); stored[msg.sender] += amount; }
    function buy() external payable { grain.transfer(msg.sender, msg.value * feed.price()); }
    function moveToRegistered(address next) external {
        require(registry.owner() == next);
        grain.transfer(next, grain.balanceOf(address(this)));
    }

    function wind(address to) external { require(block.timestamp > closing); grain.transfer(to, grain.balanceOf(address(this))); } // want access-control
    function lend(uint256 amount) external { require(!barred[msg.sender]); grain.transfer(msg.sender, amount); } // want access-control
    function moveTo(address next) external {
        require(IOwned(next).owner() == owner);
        grain.transfer(next, grain.balanceOf(address(this))); // want access-control
    }
}

contract Stall {
    address owner = msg.sender;
    IERC20 goods;
    IFeed feed;
    bool paused;
    mapping(address => bool) clerks;

    function pause() external { require(msg.sender == owner); paused = true; }
    function setGoods(IERC20 next) external { require(msg.sender == owner); goods = next; }
    function buy() external payable { goods.transfer(msg.sender, msg.value * feed.price()); }
    function hand(address to, uint256 amount) external { require(clerks[msg.sender]); goods.transfer(to, amount); }

    function setFeed(IFeed next) external { require(next.price() > 0); feed = next; } // want access-control
    function setFeedWhileOpen(IFeed next) external { require(!paused && next.price() != 0); feed = next; } // want access-control
    function hire(address clerk) external { require(!clerks[clerk]); clerks[clerk] = true; } // want access-control
}

contract Cloakroom {
    struct Ticket { address holder; uint256 amount; uint256 until; bool used; }
    IERC20 coin;
    Ticket[] tickets;

    function leave(uint256 amount) external {
        coin.transferFrom(msg.sender, address(this), amount);
        tickets.push(Ticket(msg.sender, amount, block.timestamp + 1 weeks, false));
    }
    function fetchMine(uint256 id) external {
        Ticket memory ticket = tickets[id];
        require(ticket.holder == msg.sender && block.timestamp >= ticket.until);
        delete tickets[id];
        coin.transfer(msg.sender, ticket.amount);
    }
    function sendHome(uint256 id) external {
        Ticket memory ticket = tickets[id];
        require(block.timestamp >= ticket.until);
        delete tickets[id];
        coin.transfer(ticket.holder, ticket.amount);
    }

    function fetch(uint256 id) external { // want access-control
        require(!tickets[id].used);
        tickets[id].used = true;
        coin.transfer(msg.sender, tickets[id].amount);
    }
    function fetchWhenDue(uint256 id) external { // want access-control
        Ticket memory ticket = tickets[id];
        require(ticket.amount > 0 && block.timestamp >= ticket.until);
        delete tickets[id];
        coin.transfer(msg.sender, ticket.amount);
    }
    function pass(uint256 id, address to) external { require(tickets[id].holder != address(0)); tickets[id].holder = to; } // want access-control
}

contract Stable {
    IItems horses;
    mapping(uint256 => address) riders;
    mapping(address => uint256) counts;

    function board(uint256 id) external { horses.transferFrom(msg.sender, address(this), id); riders[id] = msg.sender; counts[msg.sender]++; }
    function rideMine(uint256 id) external {
        require(riders[id] == msg.sender);
        counts[msg.sender]--;
        delete riders[id];
        horses.transferFrom(address(this), msg.sender, id);
    }
    function rideAny(uint256 id) external { // want access-control
        require(counts[msg.sender] > 0);
        counts[msg.sender]--;
        delete riders[id];
        horses.transferFrom(address(this), msg.sender, id);
    }
}

contract Dairy {
    IERC20 milk;
    mapping(address => uint256) herds;
    mapping(address => uint256) milked;

    function add(uint256 amount) external { milk.transferFrom(msg.sender, address(this), amount); herds[msg.sender] += amount; }
    function milkFor(address farmer) external { milk.transfer(farmer, settle(farmer)); }
    function milkTo(address farmer, address to) external { milk.transfer(to, settle(farmer)); } // want access-control
    function settle(address farmer) private returns (uint256 due) {
        due = herds[farmer] * (block.timestamp - milked[farmer]) / 365 days;
        milked[farmer] = block.timestamp;
    }
}

contract FarmStrategy {
    address vault = msg.sender;
    IERC20 want;
    IFarm farm;

    function invest(uint256 amount) external { require(msg.sender == vault); farm.deposit(0, amount); }
    function divest(uint256 amount) external {
        farm.withdraw(0, amount);
        uint256 held = want.balanceOf(address(this));
        want.transfer(msg.sender, amount > held ? held : amount); // want access-control
    }
}
