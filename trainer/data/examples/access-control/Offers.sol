pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// An offer states a price that someone has yet to pay.
contract Escrow {
    struct Deal { address seller; uint256 price; bool paid; }
    address owner = msg.sender;
    IERC20 coin;
    Deal[] deals;

    function setCoin(IERC20 next) external { require(msg.sender == owner); coin = next; }
    function offer(address seller, uint256 price) external { deals.push(Deal(seller, price, false)); }
    function pay(uint256 id) external {
        coin.transferFrom(msg.sender, address(this), deals[id].price);
        deals[id].paid = true;
    }
    function release(uint256 id) external {
        require(deals[id].paid && msg.sender == deals[id].seller);
        deals[id].paid = false;
        coin.transfer(msg.sender, deals[id].price);
    }
}

// A ticket is paid for as it is made, but for one way in.
contract Tickets {
    struct Ticket { address holder; uint256 amount; }
    address owner = msg.sender;
    IERC20 coin;
    Ticket[] tickets;

    function setCoin(IERC20 next) external { require(msg.sender == owner); coin = next; }
    function buy(uint256 amount) external {
        coin.transferFrom(msg.sender, address(this), amount);
        tickets.push(Ticket(msg.sender, amount));
    }
    function enter(address holder, uint256 amount) external { tickets.push(Ticket(holder, amount)); } // want access-control
    function cash(uint256 id) external {
        require(msg.sender == tickets[id].holder);
        uint256 amount = tickets[id].amount;
        delete tickets[id];
        coin.transfer(msg.sender, amount);
    }
}

// An order is kept in several tables, under an id that must be new.
contract Orders {
    address owner = msg.sender;
    IERC20 coin;
    mapping(bytes32 => address) makers;
    mapping(bytes32 => address) payees;
    mapping(bytes32 => uint256) prices;

    function setCoin(IERC20 next) external { require(msg.sender == owner); coin = next; }
    function open(bytes32 id, address payee, uint256 price) external {
        require(makers[id] == address(0));
        (makers[id], payees[id], prices[id]) = (msg.sender, payee, price);
    }
    function redirect(bytes32 id, address payee) external { // want access-control
        require(makers[id] != address(0));
        payees[id] = payee;
    }
    function fill(bytes32 id) external { coin.transferFrom(msg.sender, payees[id], prices[id]); }
}
