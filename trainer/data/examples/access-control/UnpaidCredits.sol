pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
}
interface ILoans { function close(address borrower) external; function reopen(address borrower, uint256 debt) external; }

contract Dividends {
    address owner = msg.sender;
    IERC20 coin;
    uint256 perShare;
    uint256 shares;
    uint256 opensAt;
    mapping(address => uint256) held;
    mapping(address => uint256) taken;
    mapping(uint256 => uint256) bonusOfPlan;

    function setPlan(uint256 plan, uint256 bonus) external { require(msg.sender == owner); bonusOfPlan[plan] = bonus; }

    function join(uint256 amount) external {
        coin.transferFrom(msg.sender, address(this), amount);
        held[msg.sender] += amount;
        shares += amount;
    }
    function fund(uint256 amount) external {
        coin.transferFrom(msg.sender, address(this), amount);
        perShare += amount * 1e18 / shares;
    }
    function take() external {
        uint256 due = held[msg.sender] * perShare / 1e18 - taken[msg.sender];
        taken[msg.sender] += due;
        coin.transfer(msg.sender, due);
    }

    function announce(uint256 amount) external { // want access-control
        require(shares > 0);
        perShare += amount * 1e18 / shares;
    }
    function joinFromPartner(address who, uint256 amount, uint256 plan) external { // want access-control
        require(block.timestamp >= opensAt && bonusOfPlan[plan] != 0);
        held[who] += amount;
        shares += amount;
    }
}

// Borrowers have approved it, so whoever names it as the receiver of a loan can rewrite their positions.
contract Refinancer {
    address owner = msg.sender;
    address lender;
    IERC20 coin;
    ILoans loans;

    function recover(uint256 amount) external { require(msg.sender == owner); coin.transfer(owner, amount); }

    function receiveFlashLoan(address[] calldata, uint256[] calldata, uint256[] calldata, bytes calldata data) external { // want access-control
        require(msg.sender == lender);
        (address borrower, uint256 debt) = abi.decode(data, (address, uint256));
        loans.close(borrower);
        loans.reopen(borrower, debt);
    }
}

// A factory sets it up, and so can anyone else, at any time.
contract Kiosk {
    IERC20 sold;
    IERC20 paid;
    uint256 rate;

    function setUp(IERC20 goods, IERC20 money, uint256 price) external { // want access-control
        require(goods != money);
        (sold, paid, rate) = (goods, money, price);
    }
    function buy(uint256 amount) external {
        paid.transferFrom(msg.sender, address(this), amount * rate / 1e18);
        sold.transfer(msg.sender, amount);
    }
}
